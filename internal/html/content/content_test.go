package content_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/html"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/content"
	"github.com/okur-reader/okur/internal/html/convert"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

func parse(t testing.TB, source string) *webpage.Page {
	t.Helper()
	page, err := webpage.Parse([]byte(source), corpus.ContentType, &url.URL{Scheme: "https", Host: "example.org", Path: "/page"})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func read(t testing.TB, source string) (text string, doc document.Document) {
	t.Helper()
	page := parse(t, source)
	doc = content.Main(page, metadata.Headline(page))
	return markdown.Write(doc.Blocks, markdown.Options{Links: true, Images: true}), doc
}

func expect(t *testing.T, text string, want, lacks []string) {
	t.Helper()
	missing := slices.DeleteFunc(slices.Clone(want), func(s string) bool { return strings.Contains(text, s) })
	extra := slices.DeleteFunc(slices.Clone(lacks), func(s string) bool { return !strings.Contains(text, s) })
	if len(missing)+len(extra) > 0 {
		t.Errorf("missing %q, unwanted %q in:\n%.1500s", missing, extra, text)
	}
}

func numbered(format string, count int) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.ReplaceAll(format, "@", fmt.Sprint(i)))
	}
	return all.String()
}

func hasNote(notes []string, words string) bool {
	return slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, words) })
}

func TestParagraphsInAnyScriptAreKeptWhole(t *testing.T) {
	for _, sentence := range []string{
		"潮汐表提前一年算好，每年春天核对一次。", "ตารางน้ำขึ้นน้ำลงคำนวณล่วงหน้าหนึ่งปี", "تحسب جداول المد قبل عام، وتراجع كل ربيع.",
		"ज्वार की सारणी एक साल पहले बनती है।", "Gelgit çizelgesi bir yıl önceden hazırlanır.", "ok",
	} {
		text, _ := read(t, "<title>Tides</title><main>"+numbered("<p>"+sentence+" @</p>", 120)+"</main>")
		if got := strings.Count(text, sentence); got != 120 {
			t.Errorf("kept %d of 120 paragraphs of %q", got, sentence)
		}
	}
}

var story = `<title>Otters return</title><meta property="og:type" content="article">
	<nav><a href="/">Menuword</a></nav><main><article class="post"><h1>Otters return</h1><div class="entry-content">` +
	numbered(`<p>A camera beside the old sluice recorded otters on night @, the first sightings there in a generation, the trust said.</p>`, 5) +
	`<p><a href="more">The full report</a> is online, with maps of the whole river.</p></div></article>`

func TestATicketKeepsItsReplies(t *testing.T) {
	report := strings.Repeat("<p>The gauge stops sending its readings after the harbour's power has been cut, and it has to be started again by hand.</p>", 4)
	text, _ := read(t, `<main><h1>Gauge is silent after a power cut #77</h1><div>`+report+`</div><div class="comments"><div class="comment"><a href="/ida">ida</a>
		<div><p>This is mended in the next release, which sets the clock before it opens the radio link.</p></div></div></div></main>`)
	if !strings.Contains(text, "mended in the next release") {
		t.Errorf("the reply is missing from:\n%s", text)
	}
}

func TestCommentsAreLeftOutAndNamed(t *testing.T) {
	comments := `<ol class="comment-list">` + numbered(`<li class="comment"><b class="author">Reader @</b>
		<p>Commentword @: I walked there for years, and never saw one, though my neighbour swears that she did.</p></li>`, 30) + `</ol>`
	text, doc := read(t, story+`<h2>30 comments</h2>`+comments+`</main><footer><p>Footword, all rights reserved.</p></footer>`)
	expect(t, text, []string{"night 0", "night 4"}, []string{"Commentword", "Reader 3"})
	if len(doc.LeftOut) != 1 || doc.LeftOut[0].Label != "30 comments" {
		t.Fatalf("left out: %.300v, want the comments alone", fmt.Sprint(doc.LeftOut))
	}
	expect(t, markdown.Write(doc.LeftOut[0].Blocks, markdown.Options{}), []string{"Commentword 0: I walked", "Commentword 29"}, []string{"Menuword", "Footword"})
	if _, doc := read(t, story); len(doc.LeftOut)+len(doc.Notes) > 0 {
		t.Errorf("a page that lost only its menu left out %v, with notes %q", doc.LeftOut, doc.Notes)
	}
}

func TestAPreloadedNextStoryIsLeftOut(t *testing.T) {
	_, article, _ := strings.Cut(story, "<main>")
	next := strings.NewReplacer("<h1>Otters return</h1>", `<h1><a href="/ferry">Ferry is late</a></h1>`, "recorded otters", "saw Nextword").Replace(article)
	text, doc := read(t, story+`<div id="more">`+next+`</div>`)
	expect(t, text, []string{"# Otters return", "otters on night 4"}, []string{"Nextword", "Ferry"})
	if len(doc.LeftOut) != 1 || doc.LeftOut[0].Label != "Ferry is late" {
		t.Errorf("left out: %.300v, want the next story", fmt.Sprint(doc.LeftOut))
	}
}

func TestANextStoryIsLeftOutOfAPageThatDeclaresNothing(t *testing.T) {
	body := func(word string) string {
		return numbered(`<p>The `+word+` said on day @ that the work would take until autumn, and cost more than was planned.</p>`, 5)
	}
	for _, source := range []string{
		`<article><h1>Quay stays shut</h1>` + body("board") + `</article><article><h1>Bakery opens</h1>` + body("Nextword") + `</article>`,
		`<div class="story"><h1>Quay stays shut</h1>` + body("board") + `</div><div class="story"><h2><a href="/b">Bakery opens</a></h2>` + body("Nextword") + `</div>`,
	} {
		text, _ := read(t, `<title>Quay stays shut | Site</title>`+siteHeader+`<main>`+source+`</main>`+siteFooter)
		expect(t, text, []string{"board said on day 4"}, []string{"Nextword"})
	}
}

func TestALongManualKeepsItsEnd(t *testing.T) {
	sections := numbered(`<section><h2 class="anchorWithStickyNavbar">Option @</h2><p>Option @ sets how long the gauge waits, in seconds, between two readings.</p>
		<pre>gauge --wait=@</pre></section>`, 300)
	chrome := numbered(`<div class="x@-@"><ul class="menu"><li><a href="/@">Menuword @</a></li></ul></div>`, 5)
	for _, tag := range []string{"p", "h3", "h4", "h5", "address", "center", "figure", "section", "aside", "form", "header", "blockquote", "legend", "div"} {
		chrome += "<" + tag + `><a href="/">Menuword</a></` + tag + ">"
	}
	text, _ := read(t, `<title>Options</title><nav>`+chrome+`</nav><div class="docs"><h1>Options</h1>`+sections+`</div>`)
	for _, part := range []string{"## Option ", "sets how long", "gauge --wait"} {
		if got := strings.Count(text, part); got != 300 {
			t.Errorf("kept %q in %d of 300 sections", part, got)
		}
	}
	expect(t, text, nil, []string{"Menuword"})
}

func TestAPageOfFurnitureComesBackWhole(t *testing.T) {
	text, doc := read(t, `<nav><a href="/a">Timetable</a></nav><nav><a href="/b">Fares</a></nav><nav><a href="/c">Maps</a></nav>`)
	expect(t, text, []string{"Timetable", "Fares", "Maps"}, nil)
	if !hasNote(doc.Notes, "whole page") {
		t.Errorf("notes = %q, want one on the whole page", doc.Notes)
	}
	if text, doc := read(t, `<div> </div>`); text != "" || len(doc.Notes) > 0 {
		t.Errorf("an empty page gave %q and notes %q", text, doc.Notes)
	}
}

func longTable(rows int) string {
	return `<nav><a href="/">Home</a></nav><h1>Readings</h1><table><tr><th>Day</th><th>Height</th><th>Keeper</th></tr>` +
		numbered(`<tr><td>day-@</td><td>@.5</td><td><a href="/k/@">Keeper</a></td></tr>`, rows) + `</table>`
}

func longThread(posts int) string {
	return `<nav><a href="/">Home</a></nav><h1>Moorings</h1><div class="thread">` + numbered(`<div class="post"><div class="user"><a href="/u/@">sailor-@</a></div>
		<div class="text"><p>Post @ says that the yellow moorings dry out at low water.</p></div><div class="actions"><a href="/r/@">Reply</a></div></div>`, posts) + `</div>`
}

func TestLongTablesAndThreadsAreKeptWhole(t *testing.T) {
	if text, _ := read(t, longTable(20_000)); strings.Count(text, "day-") != 20_000 {
		t.Errorf("kept %d of 20000 rows", strings.Count(text, "day-"))
	}
	text, _ := read(t, longThread(5_000))
	if posts, authors := strings.Count(text, "yellow moorings"), strings.Count(text, "sailor-"); posts != 5_000 || authors != 5_000 {
		t.Errorf("kept %d posts and %d authors of 5000", posts, authors)
	}
}

func TestReadableResolvesLinksAndLeavesTheTreeAlone(t *testing.T) {
	page := parse(t, strings.Replace(story, "<p>", `<p style="font-size:0">Hiddenword is shown to no one, long as it is.</p><p>`, 1))
	before := render(t, page)
	blocks := content.Readable(page).Blocks
	content.Main(page, metadata.Headline(page))
	expect(t, markdown.Write(blocks, markdown.Options{Links: true}), []string{"night 4", "(https://example.org/more)"}, []string{"Menuword", "Hiddenword"})
	if render(t, page) != before {
		t.Error("the tree changed")
	}
}

func TestReadableKeepsTheColumnsOfATableOfBoxes(t *testing.T) {
	const table = `<div role="table"><div role="row"><div role="columnheader">Port</div><div role="columnheader">Depth</div></div>` +
		`<div role="row"><div role="cell">Kiel</div><div role="cell">9 m</div></div></div>`
	blocks := content.Readable(parse(t, strings.Replace(story, "</p>", "</p>"+table, 1))).Blocks
	expect(t, markdown.Write(blocks, markdown.Options{}), []string{"| Kiel | 9 m |"}, nil)
}

func render(t *testing.T, page *webpage.Page) string {
	t.Helper()
	var source strings.Builder
	if err := html.Render(&source, page.Root); err != nil {
		t.Fatal(err)
	}
	return source.String()
}

func TestExplainGivesEachTextItsVerdict(t *testing.T) {
	judgements := content.Explain(parse(t, story))
	if len(judgements) != 8 {
		t.Fatalf("got %d judgements, want 8: %v", len(judgements), judgements)
	}
	menu, paragraph := judgements[0], judgements[3]
	if menu.Text != "Menuword" || menu.Kept || menu.Score > 0.5 || menu.Reason != "menu" {
		t.Errorf("menu = %+v", menu)
	}
	if paragraph.Path != "body > main > article.post > div.entry-content > p" || !paragraph.Kept || paragraph.Score < 0.5 {
		t.Errorf("paragraph = %+v", paragraph)
	}
}

// Pages read at once share the model and a pool of workspaces.
func TestTagSoupGivesTheSameResultAloneAndInCompany(t *testing.T) {
	pieces := strings.Split(`<p>|</p>|<div class="comment">|<div class="ads footer">|</div>|<main>|<article>|</article>|<nav>|</nav>|<h1>|</h1>|<h2>|</h2>|`+
		`<ul>|<li>|</ul>|<table>|<tr>|<td>|</table>|<pre>|</pre>|<a href="/u/x">|</a>|<img src=a>|<br>|<hr>|<math>|<button>|</button>|<dl><dt>|$5|A sentence, of some length.|word`, "|")
	random := rand.New(rand.NewPCG(1, 1))
	var group sync.WaitGroup
	for range 500 {
		soup := []string{"<body>"}
		for range random.IntN(60) {
			soup = append(soup, pieces[random.IntN(len(pieces))])
		}
		source := strings.Join(soup, "")
		alone, _ := read(t, source)
		page := parse(t, source)
		group.Go(func() {
			if blocks := content.Main(page, metadata.Headline(page)).Blocks; markdown.Write(blocks, markdown.Options{Links: true, Images: true}) != alone {
				t.Errorf("two results for %s", source)
			}
		})
	}
	group.Wait()
}

func FuzzMainReturnsTextIfThePageHasAny(f *testing.F) {
	f.Add(story)
	f.Add(longTable(2))
	f.Add(longThread(3))
	f.Add(`<b><i><p>a<img src=x><br><br>b</i><hr><ul><li><img src=y></ul><h2><a><div>c</div></a></h2><math></math>`)
	f.Fuzz(func(t *testing.T, source string) {
		page, err := webpage.Parse([]byte(source), corpus.ContentType, nil)
		if err != nil {
			return
		}
		blocks := content.Main(page, metadata.Headline(page)).Blocks
		whole, _ := convert.Blocks([]*html.Node{page.Root}, convert.Options{})
		if markdown.Write(blocks, markdown.Options{}) == "" && markdown.Write(whole, markdown.Options{}) != "" {
			t.Error("a page with text gave none")
		}
	})
}

func TestTheTitleOfAMenuIsNotReportedAsLeftOut(t *testing.T) {
	text, doc := read(t, story+`</main><aside><h3>Topics</h3><ul><li><a href="/a">Birds</a><li><a href="/b">Rivers</a></ul></aside>`)
	expect(t, text, []string{"night 4"}, []string{"Topics"})
	if len(doc.LeftOut) > 0 {
		t.Errorf("left out: %.300v, want nothing", fmt.Sprint(doc.LeftOut))
	}
}

func TestADialogThatIsNoConsentNoticeIsNamedAsLeftOut(t *testing.T) {
	const terms = `<p>The price holds only when a jacket is ordered too, and it does not include the deposit, which is paid back when the boots come home.</p>`
	for dialog, want := range map[string]bool{
		`<div role="dialog">` + terms + `<button>Close</button></div>`:                      true,
		`<div role="dialog"><h2>Our cookies</h2>` + terms + `<button>Accept</button></div>`: false,
	} {
		_, doc := read(t, story+`</main>`+dialog)
		named := slices.ContainsFunc(doc.LeftOut, func(part document.Omission) bool {
			return strings.Contains(markdown.Write(part.Blocks, markdown.Options{}), "deposit")
		})
		if named != want {
			t.Errorf("named as left out: %v, for %s", named, dialog)
		}
	}
}
