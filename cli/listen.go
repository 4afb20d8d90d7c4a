package cli

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"os"
	"runtime"
	"strconv"
	"strings"
)

const takenPortAdvice = "If the port is taken, stop the program that has it or choose another, as in: adaptlab --addr 127.0.0.1:8081"

// desktopStart is true if a person at a desktop has started the program with no instructions, as a double click does.
type desktopStart bool

func startedFromDesktop(args []string) desktopStart {
	if len(args) > 0 || os.Getenv("ADAPTLAB_ADDR") != "" || os.Getenv("SSH_CONNECTION") != "" {
		return false
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return true
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

func listen(ctx context.Context, addr string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w\n%s", addr, err, takenPortAdvice)
	}
	return listener, nil
}

// listenOnFirstFreePort counts up from the port of addr. A browser keeps a student's work apart for each port,
// so a random one would hide that work at the next start.
func listenOnFirstFreePort(ctx context.Context, addr string) (listener net.Listener, err error) {
	const portsToTry = 100
	first, err := netip.ParseAddrPort(addr)
	if err != nil {
		return nil, err
	}
	for i := range uint16(portsToTry) {
		listener, err = listen(ctx, netip.AddrPortFrom(first.Addr(), first.Port()+i).String())
		if err == nil {
			break
		}
	}
	return listener, err
}

// greeting says where the lab can be opened, on this machine and by students.
func greeting(listening *net.TCPAddr, publicURL string) string {
	text := "adaptlab is running at " + localURL(listening.String()) + "\n"
	if publicURL != "" {
		return text + "Students can open " + publicURL + "\n"
	}
	// The first process is that of a container, whose own addresses are of no use outside it.
	if !listening.IP.IsUnspecified() || os.Getpid() == 1 {
		return text
	}
	addresses, _ := net.InterfaceAddrs() // Without them, the lab still runs.
	if urls := networkURLs(addresses, listening.Port); len(urls) > 0 {
		return text + "Students on this network can open " + strings.Join(urls, " or ") + "\n"
	}
	return text + "This machine has no IPv4 address on a network yet, so there is none to give students.\n"
}

// networkURLs leaves out IPv6 addresses, which are too long to copy from a projector.
func networkURLs(addresses []net.Addr, port int) (urls []string) {
	for _, address := range addresses {
		network, ok := address.(*net.IPNet)
		if ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			urls = append(urls, "http://"+net.JoinHostPort(network.IP.String(), strconv.Itoa(port))+"/")
		}
	}
	return urls
}
