package cli

import (
	"net"
	"slices"
	"strings"
	"testing"
)

func TestOnlyABareStartAtADesktopCountsAsOne(t *testing.T) {
	t.Setenv("DISPLAY", ":0")
	t.Setenv("SSH_CONNECTION", "")
	t.Setenv("ADAPTLAB_ADDR", "")
	if !startedFromDesktop(nil) || startedFromDesktop([]string{"serve"}) {
		t.Error("it should depend on whether there are arguments")
	}
	t.Setenv("ADAPTLAB_ADDR", ":8080")
	if startedFromDesktop(nil) {
		t.Error("an address that was asked for must be kept")
	}
}

func TestADesktopStartPassesOverATakenPort(t *testing.T) {
	taken := must(listen(t.Context(), "127.0.0.1:0"))
	defer func() { _ = taken.Close() }()
	next := must(listenOnFirstFreePort(t.Context(), taken.Addr().String()))
	defer func() { _ = next.Close() }()
	before, after := taken.Addr().(*net.TCPAddr), next.Addr().(*net.TCPAddr)
	if after.Port <= before.Port || !after.IP.IsLoopback() {
		t.Errorf("after %v came %v", before, after)
	}
}

func TestStudentsAreGivenOnlyAddressesThatTheyCanReach(t *testing.T) {
	var addresses []net.Addr
	for _, ip := range []string{"127.0.0.1", "169.254.3.4", "192.168.1.20", "::1", "2001:db8::1"} {
		addresses = append(addresses, &net.IPNet{IP: net.ParseIP(ip)})
	}
	if urls := networkURLs(addresses, 8080); !slices.Equal(urls, []string{"http://192.168.1.20:8080/"}) {
		t.Error(urls)
	}
	private := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 8080}
	if text := greeting(private, ""); text != "adaptlab is running at http://127.0.0.1:8080/\n" {
		t.Error(text)
	}
	if text := greeting(private, "https://example.edu/lab/"); !strings.HasSuffix(text, "Students can open https://example.edu/lab/\n") {
		t.Error(text)
	}
}
