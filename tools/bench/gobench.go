package main

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
)

// A result is what one Go benchmark measured, by unit.
type result struct {
	name    string
	figures map[string]float64
}

// goBench runs the Go benchmarks of a package whose names start with prefix.
func goBench(dir, prefix, runs string) (results []result, err error) {
	out, err := exec.Command("go", "test", "./"+dir, "-run=^$", "-bench=^Benchmark"+prefix, "-benchtime="+runs, "-timeout=30m").CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", dir, err, out)
	}
	for line := range strings.Lines(string(out)) {
		// A result is a name, a count of runs, and pairs of value and unit.
		words := strings.Fields(line)
		if len(words) < 4 || !strings.HasPrefix(line, "Benchmark") {
			continue
		}
		name := strings.TrimRight(strings.TrimPrefix(words[0], "Benchmark"), "0123456789")
		r := result{strings.TrimSuffix(name, "-"), map[string]float64{}}
		for pairs := words[2:]; len(pairs) >= 2; pairs = pairs[2:] {
			r.figures[pairs[1]], _ = strconv.ParseFloat(pairs[0], 64)
		}
		results = append(results, r)
	}
	if len(results) == 0 {
		return nil, fmt.Errorf("%s: Benchmark%s was skipped for want of a program or a file", dir, prefix)
	}
	return results, nil
}
