package search

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
)

// A period is either a named range that ends now, or lies between two days.
type period struct {
	named      string
	start, end time.Time // either may be zero
}

// CheckPeriod returns the fault in a query's time filter, if it has one, so
// that a caller can refuse it before anything is spent on the search.
func (q Query) CheckPeriod() error {
	_, err := newPeriod(q, &Results{})
	return err
}

func newPeriod(q Query, results *Results) (period, error) {
	p := period{start: q.Start, end: q.End}
	if !p.start.IsZero() && !p.end.IsZero() && day(p.end) < day(p.start) {
		return p, errors.New("end_date lies before start_date")
	}
	typed := strings.ToLower(strings.TrimSpace(q.TimeRange))
	if typed == "" {
		return p, nil
	}
	for _, r := range namedRanges {
		switch {
		case typed != r.name && typed != r.name[:1]:
		case p.hasDates():
			results.note("time_range was ignored, because dates were given too.")
			return p, nil
		default:
			return period{named: r.name}, nil
		}
	}
	return p, fmt.Errorf("time_range must be one of day, week, month, year, not %.40q", q.TimeRange)
}

var namedRanges = [...]struct {
	name string
	days int
}{{"day", 1}, {"week", 7}, {"month", 31}, {"year", 365}}

func (p period) hasDates() bool { return !p.start.IsZero() || !p.end.IsZero() }

// closed fills in a missing end, for providers that want both.
func (p period) closed() (start, end time.Time) {
	// It allows for time zones ahead of ours.
	start, end = cmp.Or(p.start, time.Unix(0, 0).UTC()), cmp.Or(p.end, time.Now().UTC().AddDate(0, 0, 1))
	if end.Before(start) {
		return cmp.Or(p.start, p.end), cmp.Or(p.end, p.start)
	}
	return start, end
}

// excludes reports whether a hit's date is known to lie outside the period.
func (p period) excludes(hit Hit) bool {
	start, end := p.closed()
	return hit.Published != "" && (hit.Published < day(start) || hit.Published > day(end))
}

func day(t time.Time) string { return t.Format(time.DateOnly) }
