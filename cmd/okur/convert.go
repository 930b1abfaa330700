package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/reader"
)

type convertCommand struct {
	Files []string `arg:"" name:"file" predictor:"file" help:"HTML, PDF, Office, OpenDocument, EPUB, e-mail, notebook, CSV, feed or text files; - is standard input."`

	URL     string `name:"url" placeholder:"URL" help:"The page's address, for its links. Without it, its canonical link is used."`
	Query   string `placeholder:"TEXT" help:"Print only the passages that best match this."`
	Cursor  string `placeholder:"CURSOR" help:"Go on from where a cut file ended."`
	Explain bool   `help:"Show each block of an HTML page, its score and whether it was kept."`

	pageFlags `embed:""`
	ocrFlags  `embed:""`
}

func (convertCommand) Help() string {
	return `With --json, each file gives one line: its page object and "file".

Example:

    okur convert report.pdf
    okur convert --url https://example.org/tea - < saved.html`
}

func (c *convertCommand) Run(ctx context.Context) error {
	// Let a signal kill the process: nothing needs cleaning up, and a read of
	// standard input cannot be cancelled.
	signal.Reset(os.Interrupt, syscall.SIGTERM)
	var address *url.URL
	converter, err := service.NewConverter(c.options(c.Query), c.Cursor)
	if err != nil {
		return err
	}
	if c.URL != "" {
		if address, err = reader.ParseURL(c.URL); err != nil {
			return usage("--url: %w", err)
		}
	}
	if c.Tesseract, err = c.tesseract(); err != nil {
		return err
	}
	explainPDFWait()
	out := bufio.NewWriterSize(os.Stdout, 64<<10)
	var notRead error
	for i := range c.Files {
		result := c.convert(ctx, converter, c.Files[i], address, out)
		if result.Refusal != nil {
			notRead = reportNotRead(c.Files[i], &result)
		}
		if err := c.print(out, i, &result); err != nil {
			return err
		}
	}
	return errors.Join(out.Flush(), notRead)
}

func (c *convertCommand) convert(ctx context.Context, converter *service.Converter, name string, address *url.URL, out io.Writer) service.Result {
	file, err := openFile(name)
	if err != nil {
		return service.Result{Refusal: &reader.Refusal{Outcome: reader.Unreachable, Reason: err.Error()}}
	}
	defer file.Close()
	input := reader.File{Reader: file, Name: name, URL: address, Tesseract: c.Tesseract}
	if name == "-" && address != nil {
		input.Name = address.Path // its ending tells CSV or Markdown from plain text
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return service.Result{Refusal: &reader.Refusal{Outcome: reader.Unreachable, Reason: "it is a folder; name the files in it"}}
	} else if err == nil && info.Mode().IsRegular() {
		input.Size = info.Size()
	}
	if c.Explain {
		return explain(ctx, input, out)
	}
	return converter.Convert(ctx, input)
}

func openFile(name string) (*os.File, error) {
	if name == "-" {
		return os.Stdin, nil
	}
	file, err := os.Open(name)
	switch {
	case err != nil && !strings.Contains(name, "://") && strings.Contains(name, "#page="):
		return os.Open(name[:strings.LastIndex(name, "#page=")])
	case err != nil && strings.Contains(name, "://"):
		return nil, errors.New(`convert takes local files; use "okur read" for a URL`)
	}
	return file, err
}

func (c *convertCommand) print(out io.Writer, i int, r *service.Result) error {
	name := c.Files[i]
	switch {
	case c.JSON && r.Page != nil:
		return wire.Encode(out, struct {
			File string `json:"file"`
			wire.Page
		}{name, wire.NewPage(r)})
	case c.JSON && r.Refusal != nil:
		return wire.Encode(out, struct {
			File string `json:"file"`
			wire.Failure
		}{name, wire.NewFailure(r)})
	case r.Page == nil:
		return nil
	}
	for _, note := range r.Notes() {
		fmt.Fprintf(os.Stderr, "okur: %q: %s\n", name, note)
	}
	text := r.Text
	if len(r.Page.Blocks) == 0 {
		text = r.AsText(c.plain())
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	if len(r.LeftOut) > 0 {
		text += "\n" + r.LeftOutLine(c.plain()) + "\n"
	}
	if i > 0 {
		text = service.JoinPages([]string{"", text})
	}
	_, err := io.WriteString(out, forOutput(text))
	return err
}

// explain prints the extractor's verdict on each block. Its result holds no page.
func explain(ctx context.Context, file reader.File, out io.Writer) service.Result {
	judgements, err := reader.Explain(ctx, file)
	if err != nil {
		return service.Result{Refusal: reader.RefusalOf(err)}
	}
	for _, j := range judgements {
		verdict := "drop"
		if j.Kept {
			verdict = "keep"
		}
		fmt.Fprintf(out, "%s %.2f  %-20s %.100q  %q\n", verdict, j.Score, j.Reason, j.Text, j.Path)
	}
	return service.Result{}
}
