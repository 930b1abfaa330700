package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content/keep"
)

const (
	wcxb        = "wcxb-dev"
	zyte        = "zyte-dev"
	trafilatura = "trafilatura-dev"
)

// A report sums up results.
type report struct {
	matches       map[string][]corpus.Match // of each corpus, and of each type of page in WCXB
	lossy, silent int
	// Documentation pages: all, those that lose nothing, and those that lose 100 letters or more.
	manuals, intact, damaged int
	leaked, furniture        int
}

func newReport(results []result) report {
	const damage = 100
	t := report{matches: map[string][]corpus.Match{}}
	for _, r := range results {
		if r.Generator != "" {
			t.manuals++
			t.intact += count(r.loss.Lost == 0)
			t.damaged += count(r.loss.Lost >= damage)
			t.leaked, t.furniture = t.leaked+r.loss.Leaked, t.furniture+r.loss.Furniture
			continue
		}
		t.matches[r.Corpus] = append(t.matches[r.Corpus], r.match)
		if r.Corpus == wcxb {
			name := r.Corpus + " " + r.PageType
			t.matches[name] = append(t.matches[name], r.match)
			t.lossy, t.silent = t.lossy+count(r.lossy), t.silent+count(r.silent)
		}
	}
	return t
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

func (t report) f1(name string) float64 { return corpus.Total(name, t.matches[name]).F1 }

func (t report) print(w io.Writer) {
	fmt.Fprintf(w, "%-24s %6s %6s %9s %6s\n", "out of fold", "pages", "F1", "precision", "recall")
	for _, name := range slices.Sorted(maps.Keys(t.matches)) {
		score := corpus.Total(name, t.matches[name])
		fmt.Fprintf(w, "%-24s %6d %6.3f %9.3f %6.3f\n", name, len(t.matches[name]), score.F1, score.Precision, score.Recall)
	}
	fmt.Fprintf(w, "\nWCXB pages that lose a tenth: %d, %d of them in silence\n", t.lossy, t.silent)
	if t.manuals > 0 {
		fmt.Fprintf(w, "Of %d documentation pages: %.3f intact, %.3f lose 100 letters; %.3f of the furniture is let in\n",
			t.manuals, share(t.intact, t.manuals), share(t.damaged, t.manuals), share(t.leaked, t.furniture))
	}
}

// printRules prints what each rule gains: the figures with all rules, less those without it.
func printRules(w io.Writer, pages []*page, results []result) {
	with := newReport(results)
	fmt.Fprintf(w, "\n%-16s %6s %8s %8s %8s %6s %7s %7s\n", "gain by rule", "pages", "WCXB", "Trafil.", "Zyte", "lossy", "intact", "let in")
	for _, rule := range keep.Rules() {
		others, changed := evaluate(pages, rule, results), 0
		for i := range others {
			changed += count(!slices.Equal(others[i].kept, results[i].kept))
		}
		without := newReport(others)
		fmt.Fprintf(w, "%-16s %6d %+8.4f %+8.4f %+8.4f %+6d %+7d %+7.3f\n", rule, changed,
			with.f1(wcxb)-without.f1(wcxb), with.f1(trafilatura)-without.f1(trafilatura), with.f1(zyte)-without.f1(zyte),
			with.lossy-without.lossy, with.intact-without.intact, share(with.leaked-without.leaked, with.furniture))
	}
}

// floors are the F1 scores under which -check fails. Like the other limits,
// they allow for what a change of seed does.
var floors = map[string]float64{
	wcxb: 0.877, wcxb + " forum": 0.75, wcxb + " listing": 0.73, wcxb + " product": 0.65, zyte: 0.94, trafilatura: 0.925,
}

// The other limits of -check.
const (
	mostLossy, mostSilent   = 60, 6
	leastIntact, mostLeaked = 0.975, 0.06
)

func (t report) check() error {
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(floors)) {
		if f1 := t.f1(name); f1 < floors[name] {
			errs = append(errs, fmt.Errorf("%s scores %.3f, under its floor of %.3f", name, f1, floors[name]))
		}
	}
	if t.lossy > mostLossy || t.silent > mostSilent {
		errs = append(errs, fmt.Errorf("%d pages lose a tenth and %d in silence; the limits are %d and %d", t.lossy, t.silent, mostLossy, mostSilent))
	}
	if intact := share(t.intact, t.manuals); t.manuals > 0 && intact < leastIntact {
		errs = append(errs, fmt.Errorf("%.3f of the documentation pages are intact, under the floor of %.3f", intact, leastIntact))
	}
	if leaked := share(t.leaked, t.furniture); leaked > mostLeaked {
		errs = append(errs, fmt.Errorf("%.3f of the documentation's furniture is let in, over the limit of %.3f", leaked, mostLeaked))
	}
	return errors.Join(errs...)
}
