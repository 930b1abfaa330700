// Command bench times a freshly built okur on loopback, beside its peers,
// and prints the tables of docs/benchmarks.md. It needs Linux and a quiet
// machine. Run it from the project's root: go run -C tools ./bench
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Tables []string      `arg:"" optional:"" enum:"footprint,throughput,search,ways,firecrawl,python,formats,parts,browser,soak,hostile" help:"Which of ${enum} to print. The default is all but soak, of which hostile is the second half."`
	Shared string        `default:"../shared" help:"The folder of corpora and sample files."`
	Soak   time.Duration `default:"10m" help:"How long the soak runs."`
	Peer   string        `hidden:"" help:"Serve as this peer instead."`
}

func main() {
	var o options
	kong.Parse(&o, kong.Description("Time okur on loopback, and print the tables of docs/benchmarks.md."))
	run := printTables
	if o.Peer != "" {
		run = servePeer
	}
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func printTables(o options) error {
	if err := os.Chdir(".."); err != nil { // from tools to the project's root
		return err
	}
	lab, err := newLab(o)
	if err != nil {
		return err
	}
	defer lab.close()
	for _, table := range []struct {
		name  string
		print func() error
	}{
		{"footprint", lab.footprint}, {"throughput", lab.throughput}, {"search", lab.search}, {"ways", lab.ways}, {"firecrawl", lab.firecrawl},
		{"python", lab.python}, {"formats", lab.formats}, {"parts", lab.parts}, {"browser", lab.browser}, {"soak", lab.soak}, {"hostile", lab.hostile},
	} {
		if slices.Contains(o.Tables, table.name) || len(o.Tables) == 0 && table.name != "soak" && table.name != "hostile" {
			if err := table.print(); err != nil {
				return fmt.Errorf("%s: %w", table.name, err)
			}
		}
	}
	return nil
}
