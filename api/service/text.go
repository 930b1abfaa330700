package service

import (
	"fmt"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader"
	"github.com/okur-reader/okur/reader/markdown"
)

// Explain says why a page was not read, and when to come back.
func Explain(refusal *reader.Refusal) string {
	return "Not read: " + reason(refusal, true)
}

// StatusLine is Explain for a place where the page's text was expected.
func StatusLine(refusal *reader.Refusal, plain bool) string {
	return "[Okur: not read. " + reason(refusal, plain) + "]"
}

func reason(refusal *reader.Refusal, plain bool) string {
	// A reason may quote a line of robots.txt.
	text := asText(strings.TrimSuffix(refusal.Reason, ".")+".", plain)
	switch {
	case refusal.RetryAfter <= 0:
		return text
	case refusal.Outcome == reader.BackingOff && refusal.FinalURL != "":
		// Asking for the first address again would spend the turn on its redirect.
		return fmt.Sprintf("%s Ask for %s in %d s.", text, asAddress(refusal.FinalURL, plain), Seconds(refusal.RetryAfter))
	}
	return fmt.Sprintf("%s Okur will not ask again for %d s.", text, Seconds(refusal.RetryAfter))
}

// Notes returns what could not be carried over from a page that was read.
func (r *Result) Notes() []string {
	notes := r.notesBesideOutline()
	if len(r.Outline) > 0 && r.SkippedHeadings > 0 {
		notes = append(notes, fmt.Sprintf("The outline skips %d further headings.", r.SkippedHeadings))
	}
	return notes
}

func (r *Result) notesBesideOutline() []string {
	return append(append(append([]string{}, r.Page.Notes...), r.Part.Notes...), r.notes...)
}

// AsText returns results as text alone, one after another.
func AsText(results []Result, plain bool) string {
	texts := make([]string, len(results))
	for i := range results {
		texts[i] = results[i].AsText(plain)
	}
	return JoinPages(texts)
}

// AsText returns a result as text alone, for a terminal or a model.
func (r *Result) AsText(plain bool) string {
	switch {
	case r.Page == nil:
		return paragraphs(sourceLine(r.URL, plain), StatusLine(r.Refusal, plain), r.outcomeLine())
	case r.quotesPassages() && !r.Page.Picked:
		return r.framed(r.Page.Title, r.citedPassages(plain), plain)
	case r.Truncated && r.Text == "" && r.NextCursor == "":
		return r.framed(r.Page.Title, passagesCut, plain)
	}
	return r.framed(r.Page.Title, r.withoutTitle(titleLine(r.Page.Title, plain)), plain)
}

// framed puts a page's text after its title and source, and before what the
// other fields would have said.
func (r *Result) framed(title, text string, plain bool) string {
	return paragraphs(titleLine(title, plain), sourceLine(r.FinalURL(), plain), r.facts(plain), text, r.outline(plain), r.closingLines(plain))
}

// closingLines are a page's notes, and then what was left out of it.
func (r *Result) closingLines(plain bool) string {
	return paragraphs(noteLines(r.notesBesideOutline(), plain), r.LeftOutLine(plain))
}

func (r *Result) outcomeLine() string {
	if r.SiteStatus() == 0 {
		return "Outcome: " + string(r.Outcome())
	}
	return fmt.Sprintf("Outcome: %s (HTTP %d)", r.Outcome(), r.SiteStatus())
}

// AsText returns an answer as text alone.
func (a *SearchAnswer) AsText(plain bool) string {
	texts := make([]string, len(a.Hits))
	for i := range a.Hits {
		texts[i] = a.Hits[i].asText(plain)
	}
	if len(texts) == 0 {
		texts = []string{"[Okur: the search found nothing.]"}
	}
	return paragraphs(JoinPages(texts), noteLines(a.Notes, plain))
}

func (h *Hit) asText(plain bool) string {
	content, published := h.Content, ""
	if h.quotesPassages() {
		content = paragraphs(h.citedPassages(plain), h.keptSnippet)
	} else if content == "" && h.Truncated {
		content = passagesCut
	}
	if h.Published != "" && (h.Page == nil || h.Page.Published == "") {
		published = "Published: " + h.Published
	}
	switch {
	case h.Page != nil:
		return h.framed(h.Title, paragraphs(published, content, h.Text), plain)
	case h.Refusal != nil:
		content = paragraphs(content, h.outcomeLine())
	}
	return paragraphs(titleLine(h.Title, plain), sourceLine(h.URL, plain), published, content)
}

const pageSeparator = "\n---\n\n"

// JoinPages puts the texts of several pages one after another.
func JoinPages(texts []string) string {
	return strings.Join(texts, pageSeparator)
}

// withoutTitle returns the text less an opening heading that only repeats the title.
func (r *Result) withoutTitle(title string) string {
	if len(r.Page.Blocks) > 0 {
		// A Markdown file's heading is as its author wrote it.
		first := r.Page.Blocks[0]
		if first.Level == 1 && strings.Trim(first.Source, "#= \t\r\n") == r.Page.Title && r.Page.Title != "" {
			return strings.TrimPrefix(r.Text, first.Source)
		}
	}
	if first, rest, _ := strings.Cut(r.Text, "\n\n"); first == title {
		return rest
	}
	return r.Text
}

// facts lists the metadata. It is all that a read of the head has to show.
func (r *Result) facts(plain bool) string {
	var lines []string
	add := func(name, value string) {
		if value != "" {
			lines = append(lines, name+": "+value)
		}
	}
	add("Published", r.Page.Published)
	if !r.Page.LastModified.IsZero() {
		add("Last modified", r.Page.LastModified.Format(time.RFC3339))
	}
	add("Author", asText(r.Page.Author, plain))
	add("PDF", asAddress(r.Page.PDFURL, plain))
	if r.Truncated || len(r.Passages) > 0 { // else the text ends with it
		add("Next page", asAddress(r.Page.NextPage, plain))
	}
	add("DOI", asText(r.Page.DOI, plain))
	if len(r.Page.Blocks) == 0 {
		add("Description", asText(r.Page.Description, plain))
		add("Canonical", asAddress(r.Page.CanonicalURL, plain))
		add("Image", asAddress(r.Page.Image, plain))
	}
	return paragraphs(lines...)
}

func (r *Result) outline(plain bool) string {
	if len(r.Outline) == 0 {
		return ""
	}
	lines := []string{"[Okur: further headings, each with its cursor.]", ""}
	if r.SkippedHeadings > 0 {
		lines[0] = fmt.Sprintf("[Okur: further headings, each with its cursor; skips %d more.]", r.SkippedHeadings)
	}
	for _, entry := range r.Outline {
		lines = append(lines, fmt.Sprintf("- %s (%s)", asText(entry.Heading, plain), entry.Cursor))
	}
	return strings.Join(lines, "\n")
}

func titleLine(title string, plain bool) string {
	if title == "" || plain {
		return title
	}
	return "# " + markdown.Escape(title)
}

func sourceLine(address string, plain bool) string {
	if address == "" {
		return ""
	}
	return "Source: " + asAddress(address, plain)
}

func noteLines(notes []string, plain bool) string {
	lines := make([]string, len(notes))
	for i, note := range notes {
		lines[i] = "[Okur: " + asText(note, plain) + "]"
	}
	return strings.Join(lines, "\n")
}

func asText(text string, plain bool) string {
	if plain {
		return text
	}
	return markdown.Escape(text)
}

// asAddress keeps a URL's bytes, which escapes would change for whoever copies
// it. One that could be taken for markup becomes an autolink.
func asAddress(address string, plain bool) string {
	address = words.OneLine(address)
	// The one tilde of a citation's "#:~:text=" strikes nothing through.
	if rest := strings.Replace(address, "~", "", 1); asText(rest, plain) == rest {
		return address
	}
	if strings.HasPrefix(address, "http") && !strings.ContainsAny(address, " <>") {
		return "<" + address + ">"
	}
	return markdown.Escape(address)
}

// paragraphs joins the parts that are not empty, and ends with a newline.
func paragraphs(parts ...string) string {
	var text strings.Builder
	for _, part := range parts {
		if part = strings.Trim(part, "\n"); part == "" {
			continue
		}
		if text.Len() > 0 {
			text.WriteByte('\n')
		}
		text.WriteString(part)
		text.WriteByte('\n')
	}
	return text.String()
}
