package dom

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// An Embed is something that a page shows from another address.
type Embed struct {
	Kind      EmbedKind
	Reference string // as the page writes it; "" if a script is to supply it
}

// An EmbedKind says what is embedded, in words for a reader.
type EmbedKind string

// The kinds of embed.
const (
	NoEmbed EmbedKind = ""
	Video   EmbedKind = "Video"
	Audio   EmbedKind = "Audio"
	Snippet EmbedKind = "Embedded code"
	Framed  EmbedKind = "Embedded content"
)

// EmbedOf returns what n embeds. Beacons, buttons and advertisements are no embeds.
func EmbedOf(n *html.Node) Embed {
	switch n.DataAtom {
	case atom.Video:
		if HasAttr(n, "autoplay") && !HasAttr(n, "controls") && HasWord(Attr(n, "class"), "bg", "background", "hero") {
			return Embed{}
		}
		return Embed{Video, mediaSource(n)}
	case atom.Audio:
		return Embed{Audio, mediaSource(n)}
	case atom.Iframe, atom.Embed, atom.Object:
		return frameEmbed(n)
	case atom.Script:
		if src := Attr(n, "src"); ContainsAny(src, "gist.", "/gist/", "/snippets/", "pastebin.com/embed", "asciinema.org/a/", "jsfiddle.net/", "emgithub.") {
			return Embed{Snippet, strings.TrimSuffix(strings.Replace(src, ".js?", "?", 1), ".js")}
		}
		return Embed{}
	}
	return scriptedEmbed(n)
}

// scriptedEmbed knows the elements that a script turns into a player or a frame.
func scriptedEmbed(n *html.Node) Embed {
	switch id := cmp.Or(Attr(n, "videoid"), Attr(n, "data-videoid")); {
	case id != "" && strings.Contains(n.Data, "youtube"):
		return Embed{Video, "https://www.youtube.com/watch?v=" + id}
	case id != "" && strings.Contains(n.Data, "vimeo"):
		return Embed{Video, "https://vimeo.com/" + id}
	case HasAttr(n, "data-slug-hash"):
		return Embed{Snippet, "https://codepen.io/" + cmp.Or(Attr(n, "data-user"), "anon") + "/pen/" + Attr(n, "data-slug-hash")}
	case HasAttr(n, DeferredFrameKey):
		return deferredFrame(Attr(n, DeferredFrameKey))
	case n.Data == "amp-video":
		return Embed{Video, mediaSource(n)}
	case n.Data == "amp-audio":
		return Embed{Audio, mediaSource(n)}
	case n.Data == "amp-iframe":
		return frameEmbed(n)
	}
	return Embed{}
}

// DeferredFrameKey is the attribute in which forums keep a frame's own, as a
// JSON list of names and values, until it is scrolled into view.
const DeferredFrameKey = "data-s9e-mediaembed-iframe"

func deferredFrame(list string) Embed {
	var parts []string
	if json.Unmarshal([]byte(list), &parts) != nil {
		return Embed{}
	}
	frame := &html.Node{Type: html.ElementNode}
	for i := 0; i+1 < len(parts); i += 2 {
		frame.Attr = append(frame.Attr, html.Attribute{Key: parts[i], Val: parts[i+1]})
	}
	return frameEmbed(frame)
}

func frameEmbed(n *html.Node) Embed {
	const smallest = 60 // pixels; a bar of audio controls is wide but low
	source := cmp.Or(sourceOf(n), Attr(n, "data"))
	width, height := FrameSize(n, "width"), FrameSize(n, "height")
	switch {
	case width < smallest, height < smallest/2, height < smallest && width < 4*smallest,
		ContainsAny(source, "doubleclick.net", "googlesyndication.", "googletagmanager.", "adsystem.", "/ads/", "adserv", "/recaptcha/",
			"/plugins/like", "/plugins/share", "/plugins/page", "_button", "widgets.wp.com", "disqus.com"):
		return Embed{}
	case ContainsAny(source, "youtube", "vimeo.", "dailymotion.", "wistia.", "loom.com", "brightcove."):
		return Embed{Video, source}
	case ContainsAny(source, "soundcloud.", "spotify.", "podcast"):
		return Embed{Audio, source}
	case ContainsAny(source, "codepen.io", "jsfiddle.net", "codesandbox.io", "stackblitz.com"):
		return Embed{Snippet, source}
	}
	return Embed{Framed, source}
}

// FrameSize returns a frame's "width" or "height" in pixels, as far as its own
// attributes tell. A percentage is taken of a screen of 1,000.
func FrameSize(n *html.Node, side string) int {
	const unstated = 300
	size := Attr(n, side)
	for declaration := range strings.SplitSeq(Attr(n, "style"), ";") {
		if name, value, _ := strings.Cut(declaration, ":"); strings.TrimPrefix(strings.TrimSpace(name), "min-") == side {
			size = strings.TrimSpace(value)
		}
	}
	unit := strings.TrimLeft(size, "0123456789")
	number, err := strconv.Atoi(size[:len(size)-len(unit)])
	switch {
	case err != nil:
		return unstated
	case ContainsAny(unit, "%", "vh", "vw", "em"):
		return 10 * number
	}
	return number
}

// sourceOf prefers the address that a lazy loader or a consent tool holds back.
func sourceOf(n *html.Node) string {
	for _, key := range [...]string{"data-src", "data-lazy-src", "data-cookieblock-src", "data-src-cmplz", "src"} {
		source := strings.TrimSpace(Attr(n, key))
		if scheme, _, _ := strings.Cut(source, ":"); source != "" && source[0] != '#' && scheme != "about" && scheme != "blob" && scheme != "data" && scheme != "javascript" {
			return source
		}
	}
	return ""
}

func mediaSource(n *html.Node) string {
	source := sourceOf(n)
	for child := n.FirstChild; child != nil && source == ""; child = child.NextSibling {
		if child.DataAtom == atom.Source {
			source = sourceOf(child)
		}
	}
	return source
}
