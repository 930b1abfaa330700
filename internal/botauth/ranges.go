package botauth

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"time"
)

// RangesPath is where the egress ranges are published.
const RangesPath = "/bot/ips.json"

// A rangeList has the shape of the lists that search engines publish (JAFAR).
type rangeList struct {
	CreationTime string       `json:"creationTime"`
	Prefixes     []rangeEntry `json:"prefixes"`
}

type rangeEntry struct {
	IPv4 netip.Prefix `json:"ipv4Prefix,omitzero"`
	IPv6 netip.Prefix `json:"ipv6Prefix,omitzero"`
}

// Ranges returns the handler for RangesPath.
func Ranges(ranges []netip.Prefix) http.Handler {
	entries := []rangeEntry{}
	for _, prefix := range TidyRanges(ranges) {
		if prefix.Addr().Is4() {
			entries = append(entries, rangeEntry{IPv4: prefix})
		} else {
			entries = append(entries, rangeEntry{IPv6: prefix})
		}
	}
	started := time.Now().UTC()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The list changes only with a restart, but its date must move on daily.
		created := time.Now().UTC().Truncate(24 * time.Hour)
		if started.After(created) {
			created = started
		}
		body, _ := json.Marshal(rangeList{created.Format(time.RFC3339), entries}) // these types always encode
		sum := sha256.Sum256(body)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "max-age=3600")
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sum[:12]))
		http.ServeContent(w, r, "", created, bytes.NewReader(body))
	})
}

// TidyRanges returns the ranges as they are published: masked, with IPv4 in its
// own form, and once each.
func TidyRanges(ranges []netip.Prefix) []netip.Prefix {
	var tidy []netip.Prefix
	for _, prefix := range ranges {
		if prefix = prefix.Masked(); prefix.Addr().Is4In6() {
			prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
		}
		if prefix.IsValid() && !slices.Contains(tidy, prefix) {
			tidy = append(tidy, prefix)
		}
	}
	return tidy
}
