package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

func heading(title string, columns ...any) {
	fmt.Printf("\n## %s\n\n", title)
	row(columns...)
	fmt.Println("|---" + strings.Repeat("|---:", len(columns)-1) + "|")
}

func row(cells ...any) {
	for _, cell := range cells {
		switch value := cell.(type) {
		case time.Duration:
			fmt.Printf("| %s ms ", threeDigits(value.Seconds()*1000))
		case float64:
			fmt.Printf("| %s ", threeDigits(value))
		default:
			fmt.Printf("| %v ", value)
		}
	}
	fmt.Println("|")
}

func threeDigits(x float64) string {
	switch {
	case x >= 100:
		return fmt.Sprintf("%.0f", x)
	case x >= 10:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.2f", x)
}

func size(bytes int) string {
	if bytes >= 1<<20 {
		return fmt.Sprintf("%.1f MB", float64(bytes)/(1<<20))
	}
	return fmt.Sprintf("%d KB", max(bytes>>10, 1))
}

// times are the durations of repeated runs.
type times []time.Duration

func (t times) percentile(p int) time.Duration {
	if len(t) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(t))[(len(t)-1)*p/100]
}

// medians runs each job in turn, round after round, so that a change in the
// machine's speed falls on all of them alike. The first round warms up.
func medians(rounds int, jobs ...func() error) ([]time.Duration, error) {
	taken := make([]times, len(jobs))
	for round := range rounds + 1 {
		for i, job := range jobs {
			start := time.Now()
			if err := job(); err != nil {
				return nil, err
			}
			if round > 0 {
				taken[i] = append(taken[i], time.Since(start))
			}
		}
	}
	middle := make([]time.Duration, len(jobs))
	for i := range jobs {
		middle[i] = taken[i].percentile(50)
	}
	return middle, nil
}
