package service

import (
	"fmt"
	"strings"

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
	return append(append([]string{}, r.Page.Notes...), r.Part.Notes...)
}

// AsText returns a result as text alone, for a terminal or a model: the title, the
// source, the text, and then what the other fields would have said.
func (r *Result) AsText(plain bool) string {
	if r.Page == nil {
		return paragraphs(sourceLine(r.URL, plain), StatusLine(r.Refusal, plain))
	}
	title := titleLine(r.Page.Title, plain)
	text := r.withoutTitle(title)
	if (len(r.Passages) > 0 || r.passagesAreCut()) && !r.Page.Picked {
		text = r.citedPassages(plain)
	}
	return paragraphs(title, sourceLine(r.FinalURL(), plain), r.facts(plain), text, r.outline(plain), noteLines(r.Page.Notes, plain), r.LeftOutLine(plain))
}

// AsText returns an answer as text alone.
func (a *SearchAnswer) AsText(plain bool) string {
	var texts []string
	for i := range a.Hits {
		hit := &a.Hits[i]
		content, published := hit.Content, ""
		if len(hit.Passages) > 0 || hit.passagesAreCut() {
			content = hit.citedPassages(plain)
		}
		if hit.Published != "" {
			published = "Published: " + hit.Published
		}
		texts = append(texts, paragraphs(titleLine(hit.Title, plain), sourceLine(hit.URL, plain), published, content, hit.Text, hit.LeftOutLine(plain)))
	}
	if len(texts) == 0 {
		texts = []string{"[Okur: the search found nothing.]"}
	}
	return paragraphs(JoinPages(texts), noteLines(a.Notes, plain))
}

// JoinPages puts the texts of several pages one after another.
func JoinPages(texts []string) string {
	return strings.Join(texts, "\n---\n\n")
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

func (r *Result) passagesAreCut() bool {
	return r.Truncated && r.NextCursor == "" && r.TopCursor == ""
}

func (r *Result) citedPassages(plain bool) string {
	var parts []string
	for _, p := range r.Passages {
		parts = append(parts, p.Text)
		if p.URL != "" && p.URL != r.FinalURL() {
			parts = append(parts, "Cite: "+asAddress(p.URL, plain))
		}
	}
	if r.passagesAreCut() {
		parts = append(parts, passagesCut)
	}
	return paragraphs(parts...)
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
	add("PDF", asAddress(r.Page.PDFURL, plain))
	if len(r.Page.Blocks) == 0 {
		add("Author", asText(r.Page.Author, plain))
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
	address = strings.Join(strings.Fields(address), " ")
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
