// Package notebook reads Jupyter notebooks: their prose, code and text outputs.
package notebook

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/format/text"
	"github.com/okur-reader/okur/internal/html/fragment"
	"github.com/okur-reader/okur/reader/document"
)

const maxBlocks = 200_000

var (
	start       = regexp.MustCompile(`^\s*\{\s*"(?:cells"\s*:\s*\[\s*\{[\s\S]*"cell_type"\s*:|(?:nbformat|metadata)"[\s\S]*"nbformat"\s*:\s*\d|nbformat"\s*:\s*\d)`)
	pictureData = regexp.MustCompile(`data:image/[\w.+-]+;base64,[\w+/=\s]*[\w+/=]`)
	colours     = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)
	// overwritten is what a progress bar wrote before it went back to the line's start.
	overwritten = regexp.MustCompile(`[^\n]*\r([^\n\r])`)
	wellNamed   = regexp.MustCompile(`^[\w+#-]{1,20}$`)
)

// Starts reports whether text begins as a notebook does.
func Starts(text string) bool { return start.MatchString(text) }

// A notebook is a document being put together.
type notebook struct {
	document.Document
	ctx              context.Context
	err              error
	counted, memory  int // blocks, and the bytes that they take
	language         string
	pictures, others int // outputs that are left out
}

// Parse reads a notebook of format 3 or 4.
func Parse(ctx context.Context, source string) (*document.Document, error) {
	root := gjson.Parse(source)
	cells := root.Get("cells")
	if !cells.IsArray() {
		cells = root.Get("worksheets.0.cells")
	}
	if !cells.IsArray() {
		return nil, fmt.Errorf("%w: the notebook is corrupt or cut short", document.ErrUnsupported)
	}
	about := root.Get("metadata")
	n := &notebook{ctx: ctx, language: strings.ToLower(cmp.Or(about.Get("language_info.name").Str, about.Get("kernelspec.language").Str))}
	if n.Title = about.Get("title").Str; !wellNamed.MatchString(n.language) {
		n.language = ""
	}
	cells.ForEach(func(_, cell gjson.Result) bool {
		n.cell(cell)
		return n.canContinue()
	})
	if n.err != nil {
		return nil, n.err
	}
	if n.pictures > 0 {
		n.Notes = append(n.Notes, fmt.Sprintf("Pictures are left out (%d).", n.pictures))
	}
	if n.others > 0 {
		n.Notes = append(n.Notes, fmt.Sprintf("Outputs that are not text are left out (%d).", n.others))
	}
	// Checking all of the syntax would take memory for each level of nesting.
	if !strings.HasSuffix(strings.TrimSpace(source), "}") || !root.Get("nbformat").Exists() {
		n.Notes = append(n.Notes, "The notebook is cut short or damaged, so cells may be missing.")
	}
	return &n.Document, ctx.Err()
}

// canContinue also counts the new blocks' memory, since an output in HTML takes many times its size.
func (n *notebook) canContinue() bool {
	if len(n.Blocks) > maxBlocks {
		n.err = fmt.Errorf("%w: the notebook is over the limit of %d paragraphs and outputs", document.ErrTooLarge, maxBlocks)
	}
	if n.err == nil && len(n.Blocks) > n.counted {
		n.memory += (&document.Document{Blocks: n.Blocks[n.counted:]}).MemoryBytes()
		n.counted, n.err = len(n.Blocks), capacity.HoldOf(n.ctx).Cover(n.memory)
	}
	n.err = cmp.Or(n.err, n.ctx.Err())
	return n.err == nil
}

func (n *notebook) cell(cell gjson.Result) {
	source := joined(cell.Get("source")) + joined(cell.Get("input"))
	switch cell.Get("cell_type").Str {
	case "markdown":
		n.prose(source)
	case "heading":
		n.prose(strings.Repeat("#", int(min(max(cell.Get("level").Int(), 1), 6))) + " " + source)
	case "code":
		n.code(source, n.language)
		cell.Get("outputs").ForEach(func(_, output gjson.Result) bool {
			n.output(output)
			return n.canContinue()
		})
	default:
		n.code(source, "")
	}
}

func (n *notebook) prose(markdown string) {
	markdown = pictureData.ReplaceAllStringFunc(markdown, func(string) string {
		n.pictures++
		return ""
	})
	doc := text.Markdown(markdown)
	n.Title, n.Blocks = cmp.Or(n.Title, doc.Title), append(n.Blocks, text.Embedded(doc)...)
}

func (n *notebook) code(source, language string) {
	if source = strings.TrimRight(strings.Trim(source, "\r\n"), " \t\r\n"); source != "" {
		n.Blocks = append(n.Blocks, document.Block{Kind: document.Code, Text: strings.ReplaceAll(source, "\r\n", "\n"), Language: language})
	}
}

// output takes the plainest form that says what the output shows.
func (n *notebook) output(output gjson.Result) {
	data := output.Get("data")
	plain := joined(output.Get("text")) + joined(data.Get("text/plain"))
	// An object that has no text of its own is named in angle brackets.
	isStandIn := data.Exists() && (plain == "" || strings.HasPrefix(plain, "<") && strings.HasSuffix(plain, ">") && !strings.Contains(plain, "\n"))
	switch {
	case output.Get("ename").Exists():
		plain = output.Get("ename").Str + ": " + output.Get("evalue").Str
	case data.Get("text/markdown").Exists():
		n.prose(joined(data.Get("text/markdown")))
		return
	case data.Get("image/*").Exists() || output.Get("png").Exists():
		if n.pictures++; isStandIn {
			return
		}
	case isStandIn && data.Get("text/latex").Exists():
		plain = joined(data.Get("text/latex"))
	case isStandIn && data.Get("text/html").Exists():
		blocks, isWhole := fragment.Blocks(joined(data.Get("text/html")), nil)
		if n.Blocks = append(n.Blocks, blocks...); len(blocks) == 0 || !isWhole {
			n.others++
		}
		return
	case plain == "":
		n.others++
	}
	n.code(overwritten.ReplaceAllString(colours.ReplaceAllString(plain, ""), "$1"), "output")
}

// joined returns a text that is stored whole or as a list of lines.
func joined(value gjson.Result) string {
	var whole strings.Builder
	value.ForEach(func(_, line gjson.Result) bool {
		whole.WriteString(line.Str)
		return true
	})
	return document.StripInvisible(whole.String())
}
