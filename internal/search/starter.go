package search

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

const starterNote = "These results come from Okur's small starter search: Mwmbl (CC BY-NC-SA 4.0, for non-commercial use only) " +
	"and Wikipedia (CC BY-SA 4.0). For the whole web, the operator sets --searxng-url, --brave-key or --serper-key."

// starter needs no key. It asks two sources at once and interleaves their results.
type starter struct{ mwmbl, wikipedia provider }

func newStarter(config Config) (provider, error) {
	return &starter{newMwmbl(config), newWikipedia(config)}, nil
}

func (s *starter) search(ctx context.Context, req *request, results *Results) error {
	// A source that hangs must leave time to read what the other one found.
	timeout := 6 * time.Second
	if deadline, ok := ctx.Deadline(); ok {
		timeout = time.Until(deadline) / 2
	}
	ctx, cancel := context.WithTimeout(ctx, min(timeout, maxReplyTime))
	defer cancel()

	sources := [2]provider{s.mwmbl, s.wikipedia}
	if req.locale.language != "" && req.locale.language != "en" {
		sources = [2]provider{s.wikipedia, s.mwmbl} // Mwmbl's index is mostly English
	}
	var found [2]Results
	var errs [2]error
	var searches sync.WaitGroup
	for i, source := range sources {
		searches.Go(func() { errs[i] = source.search(ctx, req, &found[i]) })
	}
	searches.Wait()

	results.Hits = interleave(found[0].Hits, found[1].Hits)
	results.Notes = slices.Concat([]string{starterNote}, results.Notes, found[0].Notes, found[1].Notes)
	noteMissingFilters(req, results)
	if errs[0] != nil && errs[1] != nil {
		return fmt.Errorf("the starter search failed twice: (1) %w; (2) %w", errs[0], errs[1])
	}
	if err := errors.Join(errs[:]...); err != nil {
		if len(req.domains.apply(results.Hits)) == 0 {
			return err
		}
		results.note("One of the two sources is missing: %v.", err)
	}
	return nil
}

func interleave(first, second []Hit) []Hit {
	var hits []Hit
	for i := range max(len(first), len(second)) {
		for _, list := range [][]Hit{first, second} {
			if i < len(list) {
				hits = append(hits, list[i])
			}
		}
	}
	return hits
}

func noteMissingFilters(req *request, results *Results) {
	if req.period.named != "" || req.period.hasDates() {
		results.TimeFilterIgnored = true
		results.note("The starter search has no time filter, so results may be of any age.")
	}
	if req.news {
		results.note("The starter search has no news index, so these are general results.")
	}
	if req.locale.country != "" {
		results.note("The starter search has no country filter, so country was ignored.")
	}
	if req.locale.language != "" {
		results.note("language chose the Wikipedia edition; Mwmbl's results may be in any language.")
	}
}
