package e2e

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"adaptlab/internal/slow"
)

func TestAPhoneWhoseSocketDiedInSilenceCatchesUp(t *testing.T) {
	slow.SkipUnlessWanted(t)
	lab := startServer(t, "127.0.0.1:0")
	teacher := newPerson(t, lab).visit("/teach")
	path, _ := teacher.present()
	network := newLossyNetwork(t, lab.addr)
	phone := newPerson(t, server{addr: network.addr}).visit(path)
	network.silenceConnections()
	teacher.enter(typedStep, "0.07")
	phone.expectStep("0.07")
}

// lossyNetwork forwards TCP connections. It can lose them without a word to either end, as a sleeping phone's network does.
type lossyNetwork struct {
	addr string

	mu    sync.Mutex
	conns []*lossyConn
}

// lossyConn discards what is written to it once it has been silenced.
type lossyConn struct {
	net.Conn
	silenced atomic.Bool
}

func (c *lossyConn) Write(data []byte) (int, error) {
	if c.silenced.Load() {
		return len(data), nil
	}
	return c.Conn.Write(data)
}

func newLossyNetwork(t *testing.T, serverAddr string) *lossyNetwork {
	listener := listenOnLoopback(t)
	network := &lossyNetwork{addr: listener.Addr().String()}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			upstream, err := new(net.Dialer).DialContext(t.Context(), "tcp", serverAddr)
			if err != nil {
				return
			}
			network.forward(client, upstream)
			network.forward(upstream, client)
		}
	}()
	t.Cleanup(func() {
		_ = listener.Close()
		network.each(func(conn *lossyConn) { _ = conn.Close() })
	})
	return network
}

func (n *lossyNetwork) forward(from, to net.Conn) {
	lossy := &lossyConn{Conn: to}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.conns = append(n.conns, lossy)
	go func() { _, _ = io.Copy(lossy, from) }()
}

// silenceConnections affects only those that are open now. New ones work.
func (n *lossyNetwork) silenceConnections() {
	n.each(func(conn *lossyConn) { conn.silenced.Store(true) })
}

func (n *lossyNetwork) each(action func(*lossyConn)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, conn := range n.conns {
		action(conn)
	}
}
