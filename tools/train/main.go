// Command train fits the model that finds a page's main content, and
// prints how it scores on sites that it did not train on.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"slices"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content/model/fingerprint"
)

func main() {
	corpora := flag.String("corpora", "../../shared/corpora", "the folder of the corpora")
	reference := flag.String("reference", "../../shared/reference", "the folder of the labelled documentation pages; empty for none")
	out := flag.String("out", "../internal/html/content/model/model.bin", "where to write the model")
	check := flag.Bool("check", false, "write no model; fail if a cross-validated score is under its floor")
	flag.Parse()
	if err := run(*corpora, *reference, *out, *check); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func run(corpora, reference, out string, check bool) error {
	records, err := corpus.Load(corpora, "*")
	if err != nil {
		return err
	}
	if reference != "" {
		manuals, err := corpus.Load(reference, "*")
		if err != nil {
			return fmt.Errorf(`%w; pass -reference "" to train without documentation pages`, err)
		}
		records = append(records, manuals...)
	}
	pages, copies, err := prepare(records)
	if err != nil {
		return err
	}
	models := train(slices.Concat(pages, copies), !check)
	results := evaluate(pages, "", nil)
	report := newReport(results)
	report.print(os.Stdout)
	if check {
		return report.check()
	}
	printRules(os.Stdout, pages, results)
	shipped := &models[noFold]
	if shipped.Fingerprint, err = fingerprint.Of(shipped); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := shipped.Write(&file); err != nil {
		return err
	}
	return os.WriteFile(out, file.Bytes(), 0o644)
}
