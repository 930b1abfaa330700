package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A benchmark is a set of Go benchmarks in one package.
type benchmark struct{ dir, pattern, runs string }

func (l *lab) parts() error {
	return printBenchmarks("Parts", []benchmark{
		{"./api/rest", "TenSlowSites", "5x"},
		{"./robotscache", "CachedDecision", "1s"},
		{"./internal/botauth", "Sign", "1s"},
		{"./internal/pace", "Page", "1s"},
		{"./internal/valkey", "Page", "1s"},
		{"./reader/passage", "Rank", "200x"},
		{"./internal/format/pdf", "Beside", "5x"},
	})
}

func (l *lab) browser() error {
	return printBenchmarks("The browser", []benchmark{
		{"./render", "BesidePlaywright", "3x"},
		{"./render", "Memory", "1000x"},
	})
}

func printBenchmarks(title string, benchmarks []benchmark) error {
	heading(title, "Benchmark", "Figures")
	for _, b := range benchmarks {
		out, err := exec.Command("go", "test", b.dir, "-run=^$", "-bench=^Benchmark"+b.pattern, "-benchtime="+b.runs, "-timeout=30m").CombinedOutput()
		if err != nil {
			return fmt.Errorf("%s: %w\n%s", b.dir, err, out)
		}
		for line := range strings.Lines(string(out)) {
			// A result is a name, a count of runs, and pairs of value and unit.
			if words := strings.Fields(line); len(words) >= 4 && strings.HasPrefix(line, "Benchmark") {
				name := strings.TrimRight(strings.TrimPrefix(words[0], "Benchmark"), "0123456789")
				row(fmt.Sprintf("`%s` %s", b.dir[2:], strings.TrimSuffix(name, "-")), figures(words[2:]))
			}
		}
	}
	return nil
}

func figures(pairs []string) string {
	var shown []string
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		value, _ := strconv.ParseFloat(pairs[0], 64)
		switch unit := pairs[1]; {
		case unit == "ns/op" && value < float64(time.Millisecond):
			shown = append(shown, threeDigits(value/1e3)+" µs")
		case unit == "ns/op":
			shown = append(shown, threeDigits(value/1e6)+" ms")
		case !strings.HasSuffix(unit, "/op"):
			shown = append(shown, threeDigits(value)+" "+unit)
		}
	}
	return strings.Join(shown, ", ")
}
