package fetch

import (
	"errors"
	"net/netip"
	"slices"
	"syscall"

	"code.dny.dev/ssrf"
)

// ErrAddressBlocked means that a host's address is not on the public internet.
var ErrAddressBlocked = errors.New("not a public address")

// azureWireServer serves a virtual machine's configuration from a public range.
var azureWireServer = netip.MustParsePrefix("168.63.129.16/32")

// A Guard decides which addresses may be dialled.
type Guard struct {
	allowed []netip.Prefix
	public  *ssrf.Guardian
}

// NewGuard permits the public internet and the allowed ranges.
func NewGuard(allowed []netip.Prefix) Guard {
	return Guard{allowed, ssrf.New(ssrf.WithDeniedV4Prefixes(azureWireServer))}
}

// Permits reports whether addr may be dialled.
func (g Guard) Permits(addr netip.Addr) bool {
	addr = addr.WithZone("").Unmap()
	if slices.ContainsFunc(g.allowed, func(p netip.Prefix) bool { return p.Contains(addr) }) {
		return true
	}
	// On an IPv6-only network every IPv4 site is reached through NAT64, so
	// the address inside decides.
	if ssrf.IPv6NAT64Prefix.Contains(addr) {
		addr = netip.AddrFrom4([4]byte(addr.AsSlice()[12:]))
	}
	return addr.IsValid() && g.public.SafeAddr(addr) == nil
}

// control runs on the resolved address just before each connect, which leaves
// DNS no second chance to answer differently.
func (g Guard) control(_, address string, _ syscall.RawConn) error {
	if addr, err := netip.ParseAddrPort(address); err != nil || !g.Permits(addr.Addr()) {
		return ErrAddressBlocked
	}
	return nil
}
