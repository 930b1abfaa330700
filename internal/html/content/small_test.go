package content_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// frames are the ways in which small sites wrap their content. Every word of
// their furniture that must go is in furnitureWords.
var frames = map[string]string{
	"landmarks": `<header><a href="/">Site</a><nav><a href="/a">Menuword</a> <a href="/b">Archive</a></nav></header>
		<main>%s</main><aside><h2>Most read</h2><ul><li><a href="/c">Sideword wins a prize</a></li><li><a href="/d">Buses</a></li></ul></aside>
		<footer><p>Footword is run by volunteers. All rights reserved.</p></footer>`,
	"article": `<nav><ul><li><a href="/a">Menuword</a></li><li><a href="/b">Archive</a></li></ul></nav>
		<article>%s</article><footer>Footword, 12 Mill Lane</footer>`,
	"named divs": `<div id="top"><a href="/">Site</a><ul class="menu"><li><a href="/a">Menuword</a></li><li><a href="/b">About</a></li></ul></div>
		<div class="page has-sidebar"><div class="post">%s</div>
		<div id="sidebar"><h3>Topics</h3><ul><li><a href="/c">Sideword</a></li><li><a href="/d">Travel</a></li></ul></div></div>
		<div id="footer">Footword is hosted on a shelf in the hall. <a href="/feed">Feed</a></div>`,
	"long cookie notice": `<div class="consent-box"><h2>Your choices</h2>` +
		strings.Repeat(`<p>Cookieword: we and our partners store small files on your device, to keep the site working, to count visits, and to learn which pages people find useful.</p>`, 8) +
		`<button>Accept</button></div><div role="navigation"><a href="/a">Menuword</a></div><div id="content">%s</div>`,
	"bare body": `%s`,
}

var furnitureWords = []string{"Menuword", "Sideword", "Footword", "Cookieword"}

const (
	opening = `<p>The tide tables are worked out a year ahead, and checked against the gauge on the north quay every spring.</p>`
	closing = `<p>Ask at the harbour office if anything here is unclear, or write to the keeper.</p>`
)

func repeat(format string, values ...string) string {
	var all strings.Builder
	for _, value := range values {
		all.WriteString(strings.ReplaceAll(format, "@", value))
	}
	return all.String()
}

var contents = []struct {
	name, html  string
	want, lacks []string
}{
	{name: "two sentences", html: `<p>Closed today. Back on Tuesday.</p>`, want: []string{"Back on Tuesday"}},
	{
		name: "code and tabs",
		html: opening + `<div class="tabs"><div role="tablist"><button role="tab">Go</button><button role="tab">C</button></div>
			<div role="tabpanel"><pre>go run .</pre></div><div role="tabpanel" hidden><pre>make</pre></div></div>
			<div class="code-toolbar"><pre><span class="comment">// share nothing</span></pre></div>`,
		want: []string{"tide tables", "go run .", "make", "// share nothing"},
	},
	{
		name: "tables, lists and terms",
		html: opening + `<table><tr><td><a href="/n">North</a></td><td>4</td></tr><tr><td><a href="/s">South</a></td><td>7</td></tr></table>
			<h2>Further reading</h2><ul><li><a href="/x">Almanac</a></li><li><a href="/y">Charts</a></li></ul>
			<dl><dt>Neap</dt><dd>Weak tide</dd></dl>` + closing,
		want: []string{"North", "South", "## Further reading", "Almanac", "Charts", "Neap", "Weak tide"},
	},
	{
		name: "formula, figure, note and footnote",
		html: opening + `<div><math display="block" alttext="h=a"><mi>h</mi><mo>=</mo><mi>a</mi></math></div>
			<figure><img src="/gauge.jpg" alt="The gauge"><figcaption>At low water</figcaption></figure>
			<aside class="note"><p>Heights are in metres.</p></aside><p>Wind matters too.<sup><a href="#n1">1</a></sup></p>
			<section class="footnotes"><ol><li id="n1">Keeper's log, 1931.</li></ol></section>`,
		want: []string{"h=a", "/gauge.jpg", "At low water", "Heights are in metres", "log, 1931"},
	},
	{
		name: "accordion",
		html: repeat(`<details><summary>Why @?</summary>Because of @.</details>`, "ebb", "flood") +
			`<div class="faq"><button class="btn" aria-expanded="false" aria-controls="p">Is it deep?</button><div id="p" hidden>Two fathoms.</div></div>`,
		want: []string{"Why ebb?", "Because of flood", "Is it deep?", "Two fathoms"},
	},
	{
		name: "product",
		html: `<div class="summary"><form class="cart"><span class="amount">₺480</span><div>3 left</div><button>Add to cart</button></form></div>
			<div class="woocommerce-tabs"><p>A brass tide clock.</p><dl><dt>Width</dt><dd>17 cm</dd></dl></div>`,
		want: []string{"₺480", "3 left", "brass tide clock", "17 cm"}, lacks: []string{"Add to cart"},
	},
	{
		name: "forum thread",
		html: repeat(`<div class="message"><div class="message-sidebar"><a href="/members/@">@</a></div>
			<div class="message-body">Said by @: try the slip.</div><div class="actions"><a href="/quote">Quoteword</a></div></div>`, "ayse", "bo", "cem"),
		want: []string{"[ayse]", "[bo]", "[cem]", "Said by ayse", "Said by bo", "Said by cem"}, lacks: []string{"Quoteword"},
	},
	{
		name: "thread of comments",
		html: `<div class="issue"><p>The gauge reads zero after a restart.</p></div>` +
			repeat(`<div class="comment"><b class="author">@</b><p>Answer of @.</p></div>`, "ayse", "bo", "cem"),
		want: []string{"reads zero", "**ayse**", "**cem**", "Answer of ayse", "Answer of bo", "Answer of cem"},
	},
	{
		name: "replies in forms",
		html: `<div class="issue"><p>The gauge reads zero after a restart.</p></div>` +
			repeat(`<div class="comment"><a class="author" href="/u/@">@</a><form><input type="hidden" name="id"><p>So says @.</p></form>
				<ul class="row"><li><a href="/link">Linkword</a></li><li><a href="/flag">flag</a></li></ul>`, "ayse", "bo", "cem") + `</div></div></div>`,
		want: []string{"reads zero", "[ayse]", "[cem]", "So says ayse", "So says bo", "So says cem"}, lacks: []string{"Linkword"},
	},
	{
		name: "signatures",
		html: repeat(`<div class="post"><a class="username" href="/u/@">@</a><div class="postbody"><div class="content">Said by @: try the slip.</div>
			<div class="signature">Signword, and fair winds</div></div></div>`, "ayse", "bo", "cem"),
		want: []string{"[ayse]", "Said by ayse", "Said by bo", "Said by cem"}, lacks: []string{"Signword"},
	},
	{
		name: "quotations and their sources",
		html: opening + `<blockquote><p>The sea keeps no appointments.</p><footer>— <cite><a href="/nur">Nur Aksoy</a></cite></footer></blockquote>` + closing +
			`<figure><blockquote><p>Wait for the ebb.</p></blockquote><figcaption class="blockquote-footer">An old pilot</figcaption></figure>`,
		want: []string{"no appointments", "Nur Aksoy", "Wait for the ebb", "An old pilot"},
	},
	{
		name: "question and answers",
		html: `<div class="question">` + opening + `<footer><a href="/users/1">asker</a></footer></div>` +
			repeat(`<div class="answer"><p>Use @.</p><footer><a href="/users/@">by-@</a></footer></div>`, "oak", "ash"),
		want: []string{"tide tables", "asker", "Use oak", "by-oak", "Use ash", "by-ash"},
	},
	{
		name: "cards",
		html: `<div class="latest-news">` + repeat(`<a class="card" href="/news/@"><h3>About @</h3><span>2 May</span></a>`, "eels", "nets", "ice", "fog") + `</div>`,
		want: []string{"/news/eels", "/news/nets", "/news/ice", "/news/fog"},
	},
	{
		name: "search results",
		html: `<ol class="search-results">` + repeat(`<li><a href="/jobs/@">Keeper of the @</a><p>Full time</p></li>`, "light", "lock", "quay") + `</ol>`,
		want: []string{"/jobs/light", "/jobs/lock", "/jobs/quay"},
	},
	{
		name: "furniture inside the content",
		html: `<nav class="breadcrumb"><a href="/">Crumbword</a></nav>` + opening + closing +
			`<div class="share-buttons"><a href="/s">Shareword</a></div><div class="newsletter"><p>Letterword: get our news every week.</p></div>
			<section class="related"><h2>Relatedword</h2><ul><li><a href="/r">Another story</a></li></ul></section>`,
		want: []string{"tide tables", "harbour office"}, lacks: []string{"Crumbword", "Shareword", "Letterword", "Relatedword", "Another story"},
	},
}

func TestSmallPagesKeepTheirContentAndLoseTheirFurniture(t *testing.T) {
	for frameName, frame := range frames {
		for _, content := range contents {
			t.Run(content.name+" in "+frameName, func(t *testing.T) {
				text, _ := read(t, `<title>Tide tables | Site</title>`+fmt.Sprintf(frame, `<h1>Tide tables</h1>`+content.html))
				expect(t, text, append([]string{"# Tide tables"}, content.want...), slices.Concat(furnitureWords, content.lacks))
			})
		}
	}
}

func TestASmallPageOfManyPartsKeepsThemAll(t *testing.T) {
	source, want := `<h1>Tide tables</h1>`, []string(nil)
	for _, content := range contents[1:6] {
		source, want = source+content.html, append(want, content.want...)
	}
	for name, frame := range frames {
		if name != "long cookie notice" { // which would make the page long
			text, _ := read(t, `<title>Tide tables</title>`+fmt.Sprintf(frame, source))
			expect(t, text, want, furnitureWords)
		}
	}
}
