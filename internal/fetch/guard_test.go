package fetch

import (
	"net/netip"
	"testing"
)

// The guard is tested as a pure function: nothing here dials.
func TestGuardPermitsOnlyThePublicInternet(t *testing.T) {
	guard := NewGuard(nil)
	public := []string{
		"1.1.1.1", "9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "126.255.255.255", "128.0.0.0",
		"168.63.129.15", "168.63.129.17", "172.15.255.255", "172.32.0.0", "192.167.255.255", "192.169.0.0",
		"2606:4700::1111", "::ffff:1.1.1.1", "64:ff9b::101:101",
	}
	blocked := []string{
		"0.0.0.0", "0.1.2.3", "10.0.0.0", "10.255.255.255", "100.64.0.0", "100.100.100.200", "127.0.0.1", "127.255.255.255",
		"168.63.129.16", "169.254.169.254", "172.16.0.0", "172.31.255.255", "192.0.0.192", "192.168.0.1", "198.18.0.1",
		"224.0.0.1", "255.255.255.255",
		"::", "::1", "fe80::1", "fe80::1%eth0", "fd00:ec2::254", "ff02::1", "::ffff:127.0.0.1", "::ffff:168.63.129.16",
		"::127.0.0.1", "64:ff9b::7f00:1", "64:ff9b::a9fe:a9fe", "64:ff9b:1::1", "2002:7f00:1::", "2001::1", "2001:db8::1",
	}
	for _, address := range public {
		if !guard.Permits(netip.MustParseAddr(address)) {
			t.Errorf("%s is blocked, want it permitted", address)
		}
	}
	for _, address := range blocked {
		if guard.Permits(netip.MustParseAddr(address)) {
			t.Errorf("%s is permitted, want it blocked", address)
		}
	}
	if guard.Permits(netip.Addr{}) {
		t.Error("the zero address is permitted")
	}
}

func TestGuardPermitsTheOperatorsRangesAndNoMore(t *testing.T) {
	guard := NewGuard([]netip.Prefix{netip.MustParsePrefix("10.1.0.0/16"), netip.MustParsePrefix("fd00::/64")})
	for address, want := range map[string]bool{
		"10.1.2.3": true, "::ffff:10.1.2.3": true, "fd00::5": true, "1.1.1.1": true,
		"10.2.0.0": false, "fd00:1::5": false, "127.0.0.1": false,
	} {
		if got := guard.Permits(netip.MustParseAddr(address)); got != want {
			t.Errorf("Permits(%s) = %v, want %v", address, got, want)
		}
	}
}
