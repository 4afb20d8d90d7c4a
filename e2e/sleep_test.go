package e2e

import (
	"io"
	"net"
	"sync"
	"testing"
)

// link carries TCP connections, and can lose them without a word to either end, as a sleeping phone's network does.
type link struct {
	mu    sync.Mutex
	conns []net.Conn
	lost  map[net.Conn]bool
}

type gate struct {
	*link
	to net.Conn
}

func (g gate) Write(data []byte) (int, error) {
	g.mu.Lock()
	lost := g.lost[g.to]
	g.mu.Unlock()
	if lost {
		return len(data), nil
	}
	return g.to.Write(data)
}

func newLink(t *testing.T, s server) (*link, server) {
	t.Helper()
	l, listener := &link{lost: map[net.Conn]bool{}}, must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.addr)
			if err != nil {
				return
			}
			l.mu.Lock()
			l.conns = append(l.conns, near, far)
			l.mu.Unlock()
			go func() { _, _ = io.Copy(gate{l, far}, near) }()
			go func() { _, _ = io.Copy(gate{l, near}, far) }()
		}
	}()
	t.Cleanup(func() {
		_ = listener.Close()
		l.mu.Lock()
		defer l.mu.Unlock()
		for _, conn := range l.conns {
			_ = conn.Close()
		}
	})
	return l, server{addr: listener.Addr().String()}
}

func (l *link) lose() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.conns {
		l.lost[conn] = true
	}
}

func TestAPhoneWhoseSocketDiedInSilenceCatchesUp(t *testing.T) {
	lab := startServer(t, "127.0.0.1:0")
	teacher := newPerson(t, lab).visit("/teach")
	path, _ := teacher.present()
	network, phoneSide := newLink(t, lab)
	phone := newPerson(t, phoneSide).visit(path)
	network.lose()
	teacher.enter(typedStep, "0.07")
	phone.expectStep("0.07")
}
