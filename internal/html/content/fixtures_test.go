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
	"bare body":    `%s`,
	"layout table": `<table><tr><td><a href="/">Menuword</a><br><a href="/p">Photos</a><br><a href="/g">Guestbook</a></td><td>%s</td></tr></table>`,
	"news site":    siteHeader + `<div class="l-page"><div class="l-main"><article class="c-body">%s</article></div>` + siteRail + `</div>` + siteFooter,
	"manual": siteHeader + `<div class="docs-layout"><div class="nav-side"><div class="tree">` + numbered(`<p class="caption">Part @</p><ul><li><a href="/@/a">Menuword one</a><li><a href="/@/b">Menuword two</a></ul>`, 6) +
		`</div></div><div role="main"><div class="inner">%s</div></div></div>` + siteFooter,
	"utility classes": siteHeader + `<div class="mx-auto flex"><div class="w-full px-4">%s</div>` + siteRail + `</div>` + siteFooter,
}

// The furniture of a large site, which gives a page the many kinds of markup that real ones have.
var (
	siteHeader = `<div class="promo-bar"><p><b>Menuword:</b> the regatta is <a href="/regatta">open for entries</a></p></div>
		<header class="site-header"><div class="brand"><a href="/"><img src="/logo.svg" alt="Site"></a></div>
		<form role="search"><label>Search</label><input name="q"><button>Go</button></form><nav class="primary"><ul>` +
		numbered(`<li><button>Menuword @</button><div class="panel"><h4>Menuword</h4><ul><li><a href="/@/a"><b>Ferries</b><small>Times and fares</small></a>
			<li><a href="/@/b"><b>Moorings</b><small>Berths for visitors</small></a></ul></div>`, 5) +
		`</ul></nav><div class="account"><a href="/in">Log in</a> <a class="btn" href="/join">Subscribe</a></div></header>`
	siteRail = `<aside class="rail"><section class="most-read"><h2>Most read</h2>` +
		numbered(`<div class="teaser"><a href="/s/@"><img src="/@.jpg"></a><h3><a href="/s/@">Sideword @ wins the long race around the island</a></h3><span>@ hours ago</span></div>`, 4) +
		`</section><div class="ad-slot"><span>Advertisement</span></div></aside>`
	siteFooter = `<footer class="site-footer"><section class="signup"><h2>Footword</h2><p>One letter a month, with what is new on the quay.</p>
		<form><input type="email"><button>Sign up</button></form></section><div class="columns">` +
		numbered(`<div class="column"><h5>Footword @</h5><ul><li><a href="/about">About us</a><li><a href="/jobs">Jobs</a><li><a href="/terms">Terms</a></ul></div>`, 3) +
		`</div><address>Footword, 12 Mill Lane</address><p><small>© Footword</small></p></footer>
		<div id="cookie-bar" role="dialog"><h3>Cookieword</h3><p>Cookieword: we count visits with cookies. <a href="/cookies">Read how</a></p><button>Accept</button></div>`
)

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
		name: "tiles of labels and values",
		html: `<h1>Tide clock</h1><span class="price">₺480</span><button>Add to cart</button>` + opening + `<ul class="flex">` +
			repeat(`<li><div><div class="b">Size of the @</div><div class="ml0">12 cm (@)</div></div></li>`, "dial", "case", "hand") + `</ul>`,
		want: []string{"Size of the dial", "12 cm (dial)", "12 cm (case)", "12 cm (hand)"},
	},
	{
		name: "replies that quote",
		html: `<div class="message"><a href="/members/ayse">ayse</a><div class="message-body">The slip is dry for two hours on either side of low water.</div></div>` +
			repeat(`<div class="message"><a href="/members/@">@</a><div class="message-body">
				<blockquote>The slip is dry for two hours on either side of low water.</blockquote>Not at neaps, says @.</div></div>`, "bo", "cem"),
		want: []string{"> The slip is dry", "Not at neaps, says bo", "Not at neaps, says cem"},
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
		name: "buttons named after the profile",
		html: repeat(`<div class="post"><ul class="profile-icons"><li><a href="/quote">Reply with quote</a></ul><p class="author">by <b>@</b> on 2 May</p>
			<div class="content">Said once: the slip is dry at low water, so come at the top of the tide (@).</div></div>`, "ayse", "bo", "cem"),
		want: []string{"by **ayse**", "by **bo**", "by **cem**", "(cem)"},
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
		name: "warnings",
		html: `<div class="alert alert-warning">Not for navigation.</div>` + opening + `<aside><p>Danger</p><p>Do not wade out.</p></aside>` + closing +
			`<aside class="callout"><p>Times are in GMT.</p></aside>`,
		want: []string{"Not for navigation", "Danger", "Do not wade out", "Times are in GMT"},
	},
	{
		name: "notices",
		html: `<div class="strip"><a href="/recall">Recalled: the 2019 gauge</a></div>` + opening + closing +
			`<footer class="post-footer"><p><b>Correction:</b> the gauge is on the south quay.</p></footer>`,
		want: []string{"the 2019 gauge", "south quay"},
	},
	{
		name: "reference entries",
		html: repeat(`<section id="cookie-@-comments"><h2>Cookie @ comments</h2><div class="member-signature">int <a href="/t">Tide</a>.@(long at)</div>
			<div class="block">Returns the @ of the water at a moment, in centimetres above the chart's datum.</div>
			<dl class="notes"><dt>Since:</dt><dd>1.2 for @</dd><dt>Throws:</dt><dd><a href="/e">NoGaugeFor@</a></dd></dl></section>`, "height", "speed", "turn"),
		want: []string{"## Cookie height comments", ".height(long at)", ".speed(long at)", ".turn(long at)", "1.2 for height", "1.2 for turn", "NoGaugeForspeed", "NoGaugeForturn"},
	},
	{
		name: "facts of a recipe",
		html: opening + `<div class="card"><h2>Mussels</h2><div class="meta">` + repeat(`<div class="meta-item"><span>@</span> <span>12</span></div>`, "Minutes", "Portions") +
			`</div><ul><li>2 kg of mussels<li>A glass of cider</ul><p>Scrub the mussels, steam them in the cider, and throw away any that stay shut.</p></div>`,
		want: []string{"Minutes 12", "Portions 12", "2 kg of mussels", "Scrub the mussels"},
	},
	{
		name: "live log",
		html: repeat(`<section class="update"><div class="update-head"><a href="?at=@"><time>@:15</time></a></div>
			<p>At that hour (@) the water stood a hand higher on the north quay, and the keeper closed another gate.</p></section>`, "14", "13", "12", "11"),
		want: []string{"14:15", "13:15", "12:15", "11:15", "hour (14)", "hour (11)"},
	},
	{
		name: "plans",
		html: `<div class="pricing">` + repeat(`<div class="plan"><h2>@</h2><p class="price">$9 for @</p><ul><li>Tables for @<li>Alerts</ul><a class="btn" href="/buy">Choose</a></div>`, "Dinghy", "Yacht", "Fleet") + `</div>`,
		want: []string{"## Dinghy", "$9 for Dinghy", "$9 for Yacht", "$9 for Fleet", "Tables for Fleet"},
	},
	{
		name: "a link that has its own box in a sentence",
		html: opening + `<div>The printed tables are sold by <div class="btn-wrap"><a class="btn" href="/shop">Chandlers</a></div>, and posted within a week.</div>` + closing,
		want: []string{"Chandlers", "posted within a week"},
	},
	{
		name: "a warning that is mostly a link",
		html: opening + `<aside class="note note--caution"><p>Caution</p><div><p><a href="/datum">Check the datum first</a>.</p></div></aside>` + closing,
		want: []string{"Caution", "Check the datum first"},
	},
	{
		name: "radio buttons",
		html: opening + `<fieldset><legend>The printed tables come in these sizes, all on waterproof paper</legend>` +
			repeat(`<input type="radio" name="size" id="@"><label for="@">@</label>`, "Pocket", "Wall") + `</fieldset>` + closing,
		want: []string{"Pocket Wall"},
	},
	{
		name: "furniture inside the content",
		html: `<nav class="breadcrumb"><a href="/">Crumbword</a></nav>` + opening + closing +
			`<div class="share-buttons"><a href="/s">Shareword</a></div><div class="newsletter"><p>Letterword: get our news every week.</p></div>
			<section class="related"><h2>Relatedword</h2><ul><li><a href="/r">Another story</a></li></ul></section>`,
		want: []string{"tide tables", "harbour office"}, lacks: []string{"Crumbword", "Shareword", "Letterword", "Relatedword", "Another story"},
	},
}

func TestPagesKeepTheirContentAndLoseTheirFurniture(t *testing.T) {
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
		t.Run(name, func(t *testing.T) {
			text, _ := read(t, `<title>Tide tables</title>`+fmt.Sprintf(frame, source))
			expect(t, text, want, furnitureWords)
		})
	}
}
