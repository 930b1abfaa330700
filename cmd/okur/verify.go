package main

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"strings"

	"github.com/okur-reader/okur/internal/botauth"
)

type verifyCommand struct {
	IP string `arg:"" name:"ip" help:"The visitor's address, from a site's log."`

	addressFlags `embed:""`
}

func (c *verifyCommand) Run(ctx context.Context) error {
	text := strings.TrimSpace(c.IP)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		text = withPort.Addr().String()
	}
	address, err := netip.ParseAddr(strings.Trim(text, "[]"))
	if err != nil {
		return usage("%q is not an IP address", c.IP)
	}
	report, err := botauth.Verify(ctx, address, botauth.Identity{Ranges: prefixes(c.EgressRanges), Domain: string(c.ReverseDNS)}, net.DefaultResolver)
	if err != nil {
		return usage("there is nothing to check against; set --egress-ranges, --reverse-dns or both")
	}
	fmt.Printf("%s: %s\n%s\n", address, report.Verdict, strings.Join(report.Findings, "\n"))
	if report.Verdict != botauth.Verified {
		return errNotRead
	}
	return nil
}
