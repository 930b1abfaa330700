package format

import (
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/okur-reader/okur/internal/format/mail"
	"github.com/okur-reader/okur/internal/format/notebook"
	"github.com/okur-reader/okur/internal/format/subtitles"
	"github.com/okur-reader/okur/internal/format/xmlscan"
	"github.com/okur-reader/okur/internal/html/sniff"
)

var (
	htmlType     = Type{HTML, "text/html"}
	markdownType = Type{Markdown, "text/markdown"}
	plainType    = Type{Text, "text/plain"}
	mailType     = Type{Mail, "message/rfc822"}
	bookType     = Type{Book, "application/epub+zip"}
	notebookType = Type{Notebook, "application/x-ipynb+json"}
	xmlType      = Type{Code, "application/xml"}
)

// detectText tells the text formats apart.
func detectText(head string, c claims) Type {
	declared := Type{declaredKind(c.declared), c.declared}
	root, opened := rootElement(head), Type{}
	if root == "" {
		opened = byOpening(head, c)
	}
	switch {
	case root == "rss", root == "rdf" && strings.Contains(head, "purl.org/rss/1.0"):
		return Type{Feed, "application/rss+xml"}
	case root == "feed":
		return Type{Feed, "application/atom+xml"}
	case isJSONFeed(head, c):
		return Type{Feed, "application/feed+json"}
	case isSitemap(root):
		return Type{Sitemap, "application/xml"}
	case root == "svg" && (declared.Kind != HTML || isXML(head)):
		return Type{Image, "image/svg+xml"}
	case strings.HasPrefix(head, `{\rtf`), strings.HasPrefix(head, "%!PS"):
		return Type{Unsupported, sniffText(head).MediaType}
	case opened.MediaType != "":
		return opened
	case declared.Kind == HTML && (root != "" && !isXML(head) || sniff.IsPage(head)):
		return declared
	case declared.Kind == HTML:
		return servedAsHTML(head, declared, c.named)
	case c.rawFile && c.named.Kind == HTML:
		return Type{Code, c.named.MediaType}
	case sniff.IsPage(head) && !c.rawFile && !c.say(Markdown) && !isTemplate(c.named.MediaType):
		return htmlType
	case declared.Kind == Markdown, declared.Kind == CSV, declared.Kind == Code:
		return declared
	case slices.Contains([]Kind{HTML, Markdown, Text, Code, CSV}, c.named.Kind):
		return c.named
	}
	return guessText(head, c.declared)
}

// byOpening knows the formats that are not markup by their first lines. It returns the zero Type for any other.
func byOpening(head string, c claims) Type {
	switch {
	case mail.IsMessage(head), c.say(Mail) && mail.StartsWithField(head):
		return mailType
	case notebook.Starts(head), c.say(Notebook) && strings.HasPrefix(strings.TrimSpace(head), "{"):
		return notebookType
	case subtitles.Starts(head) && strings.Contains(head, "WEBVTT"):
		return Type{Subtitles, "text/vtt"}
	case subtitles.Starts(head):
		return Type{Subtitles, "application/x-subrip"}
	}
	return Type{}
}

// servedAsHTML is for text that is sent as text/html and does not begin like
// HTML. Server scripts send that type whatever they print.
func servedAsHTML(head string, declared, named Type) Type {
	switch sniffed := sniffText(head); {
	case isXML(head) && !sniff.HasTags(head):
		return xmlType
	case strings.Contains(sniffed.MediaType, "json"):
		return sniffed
	case named.Kind == Markdown,
		(named.Kind == CSV || named.Kind == Text || named.Kind == Code) && !isTemplate(named.MediaType) && !strings.Contains(head, "<"):
		return named
	}
	return declared
}

// guessText is for a body of which neither header nor name says anything useful.
func guessText(head, declared string) Type {
	isMarkup := rootElement(head) != ""
	sniffed := sniffText(head)
	// The library takes any text that starts with a comment for HTML.
	hasHTML := sniff.HasTags(head) || sniffed.Kind == HTML && !strings.HasPrefix(strings.TrimSpace(head), "<!--")
	switch {
	case isXML(head):
		return xmlType
	case sniffed.Kind == Code:
		return sniffed
	case strings.HasPrefix(head, "#!"):
		return Type{Code, "text/plain"}
	case looksLikeMarkdown(head):
		return markdownType
	case hasHTML && (isMarkup || declared != "text/plain"):
		return htmlType
	case isMarkup && strings.Contains(head, "</"):
		return xmlType
	case sniffed.Kind == CSV && declared != "text/plain", declared == "application/vnd.ms-excel": // Windows calls CSV that
		return Type{CSV, "text/csv"}
	}
	return plainType
}

// rootElement returns the first element's name in lower case, or "" if text does not begin with markup.
func rootElement(text string) string {
	if s := xmlscan.New(text); strings.HasPrefix(strings.TrimLeft(text, " \t\r\n\uFEFF"), "<") && s.Next() {
		return strings.ToLower(s.Name)
	}
	return ""
}

func isXML(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "<?xml") }

func isSitemap(root string) bool { return root == "urlset" || root == "sitemapindex" }

func isJSONFeed(head string, c claims) bool {
	if !strings.HasPrefix(strings.TrimSpace(head), "{") {
		return false
	}
	return c.declared == "application/feed+json" ||
		strings.Contains(head, `jsonfeed.org/version/`) || strings.Contains(head, `jsonfeed.org\/version\/`)
}

func sniffText(head string) Type {
	// The library takes input shorter than its limit for a whole file, and
	// decoding may have shortened ours. Blank space changes no text format.
	if len(head) >= SniffBytes/2-4 && len(head) < SniffBytes {
		head = strings.Repeat(" ", SniffBytes-len(head)) + head
	}
	sniffed := mediaTypeOf(mimetype.Detect([]byte(head)).String())
	return Type{declaredKind(sniffed), sniffed}
}

func looksLikeMarkdown(head string) bool {
	if sniff.HasCode(head) {
		return false
	}
	for line := range strings.Lines(head) {
		afterHashes := strings.TrimLeft(line, "#")
		if strings.HasPrefix(line, "```") || afterHashes != line && strings.HasPrefix(afterHashes, " ") {
			return true
		}
	}
	return false
}
