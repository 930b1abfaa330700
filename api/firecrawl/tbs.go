package firecrawl

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/okur-reader/okur/api/service"
)

var (
	recent      = regexp.MustCompile(`^(?:qdr:)?([hdwmy])([1-9]\d{0,3})?$`)
	hoursInUnit = map[string]int{"h": 1, "d": 24, "w": 7 * 24, "m": 31 * 24, "y": 365 * 24}
)

// setPeriod reads Google's time filter, such as "qdr:w" or "cdr:1,cd_min:5/1/2026".
func (s *search) setPeriod(tbs string) (err error) {
	for term := range strings.SplitSeq(strings.ToLower(tbs), ",") {
		term = strings.TrimSpace(term)
		key, value, _ := strings.Cut(term, ":")
		switch match := recent.FindStringSubmatch(term); {
		case match != nil:
			s.setRecent(match[1], match[2])
		case key == "cd_min":
			s.request.StartDate, err = isoDate(key, value)
		case key == "cd_max":
			s.request.EndDate, err = isoDate(key, value)
		case term == "sbd:1":
			s.notes = append(s.notes, "sbd:1 was ignored: the results are in the provider's order, not by date.")
		case term != "" && key != "cdr" && key != "sbd":
			err = service.Invalid("tbs must be qdr:d, qdr:w, qdr:m, qdr:y or cdr:1,cd_min:5/1/2026,cd_max:5/31/2026, not %.40q", term)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *search) setRecent(unit, count string) {
	const century = 36500
	n, _ := strconv.Atoi(count) // 0 without a count
	hours := max(n, 1) * hoursInUnit[unit]
	if hours%24 != 0 {
		s.notes = append(s.notes, "tbs was widened to whole days, the finest that Okur filters by.")
	}
	switch {
	case hours <= 24:
		s.request.TimeRange = "d"
	case n <= 1:
		s.request.TimeRange = unit
	default:
		s.request.Days = min((hours+23)/24, century)
	}
}

func isoDate(key, value string) (string, error) {
	if value == "" {
		return "", nil
	}
	date, err := time.Parse("1/2/2006", value)
	if err != nil {
		return "", service.Invalid("%s in tbs must be month/day/year, such as 5/31/2026, not %.40q", key, value)
	}
	return date.Format(time.DateOnly), nil
}
