package botauth

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/okur-reader/okur/internal/domain"
)

const (
	lookupTimeout = 10 * time.Second
	maxNames      = 10 // whoever owns an address decides how many names it has
)

// A Resolver looks up DNS records, as *net.Resolver does.
type Resolver interface {
	LookupAddr(ctx context.Context, address string) ([]string, error)
	LookupNetIP(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// An Identity is what an operator publishes about the addresses that Okur reads from.
type Identity struct {
	Ranges []netip.Prefix
	Domain string // under which those addresses have their reverse DNS names
}

// A Verdict says whether an address is the operator's. A higher one outweighs a lower.
type Verdict int

// The verdicts. A DNS failure means unknown, not forged.
const (
	NotVerified Verdict = iota
	Unknown
	Verified
)

func (v Verdict) String() string {
	return [...]string{"not verified", "unknown", "verified"}[v]
}

// A Report is the best verdict of the checks that ran, with a sentence on each.
type Report struct {
	Verdict  Verdict
	Findings []string
}

func (r *Report) add(verdict Verdict, format string, args ...any) {
	r.Verdict = max(r.Verdict, verdict)
	r.Findings = append(r.Findings, fmt.Sprintf(format, args...))
}

// Verify checks a visitor's address by range and by forward-confirmed reverse
// DNS, as far as each is set. Either proves it. The error is for an Identity
// that gives nothing to check against.
func Verify(ctx context.Context, address netip.Addr, identity Identity, resolver Resolver) (Report, error) {
	if len(identity.Ranges) == 0 && identity.Domain == "" {
		return Report{}, errors.New("there are no egress ranges and no reverse-DNS domain to check against")
	}
	address = address.Unmap().WithZone("")
	var report Report
	if len(identity.Ranges) > 0 {
		report.checkRanges(address, TidyRanges(identity.Ranges))
	}
	if identity.Domain != "" {
		name, err := domain.Parse(identity.Domain)
		if err != nil {
			return Report{}, fmt.Errorf("the reverse-DNS domain is %w", err)
		}
		ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
		defer cancel()
		report.checkNames(ctx, address, name, resolver)
	}
	return report, nil
}

func (r *Report) checkRanges(address netip.Addr, ranges []netip.Prefix) {
	for _, prefix := range ranges {
		if prefix.Contains(address) {
			r.add(Verified, "%s is in the published range %s.", address, prefix)
			return
		}
	}
	r.add(NotVerified, "%s is in none of the published ranges.", address)
}

func (r *Report) checkNames(ctx context.Context, address netip.Addr, ours string, resolver Resolver) {
	names, err := resolver.LookupAddr(ctx, address.String())
	if len(names) == 0 && lookupFailed(err) {
		r.add(Unknown, "The reverse DNS name of %s could not be looked up: %v.", address, err)
		return
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !domain.Covers(ours, domain.Canonical(name)) })
	if len(names) == 0 {
		r.add(NotVerified, "%s has no reverse DNS name under %s.", address, ours)
	}
	// A name alone proves nothing, since the owner of any address can set one.
	for _, name := range names[:min(len(names), maxNames)] {
		name = domain.Canonical(name)
		// The final dot keeps the resolver from trying its search domains.
		answers, err := resolver.LookupNetIP(ctx, "ip", name+".")
		switch {
		case slices.ContainsFunc(answers, func(answer netip.Addr) bool { return answer.Unmap() == address }):
			r.add(Verified, "%s has the name %q, which resolves back to it.", address, name)
			return
		case lookupFailed(err):
			r.add(Unknown, "%s claims the name %q, which could not be looked up: %v.", address, name, err)
		default:
			r.add(NotVerified, "%s claims the name %q, which does not resolve back to it.", address, name)
		}
	}
}

// lookupFailed tells a failure of DNS from its answer that there is no such record.
func lookupFailed(err error) bool {
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return !dns.IsNotFound
	}
	return err != nil
}
