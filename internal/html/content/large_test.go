package content_test

import "testing"

// newsPage is a story of so many paragraphs on each side of an insert, on a page that is not plain.
func newsPage(insert string, paragraphs int) string {
	body := func(place string) string {
		return numbered(`<p>A camera beside the `+place+` recorded otters on night @, the first sightings there in a generation, the trust said.</p>`, paragraphs)
	}
	return `<title>Otters return to the river | Harbour Post</title><meta property="og:type" content="article">
		<meta property="article:published_time" content="2020-05-04">
		<script type="application/ld+json">{"@type":"NewsArticle","headline":"Otters return to the river"}</script>` + siteHeader +
		`<article class="news-article"><header><h1>Otters return to the river</h1>
		<p class="teaser">Cleaner water and a ban on traps have brought back an animal that few people here expected to see again.</p></header>
		<div class="article-body">` + body("old sluice") + insert + body("mill race") + `</div></article>`
}

const figure = `<figure><img src="/otter.jpg"><figcaption>A cub and its mother leave the water at dawn</figcaption></figure>`

func TestALongStoryKeepsItsHeadlineAndCaptions(t *testing.T) {
	text, _ := read(t, newsPage(figure+`<div class="photo"><img src="/weir.jpg"><p class="caption">The weir below the mill, seen from the bridge</p></div>`, 40))
	expect(t, text, []string{"# Otters return to the river", "A cub and its mother", "The weir below the mill"}, []string{"Menuword"})
}

func TestAShortStoryKeepsItsStandfirstFigureAndQuotedPost(t *testing.T) {
	post := `<blockquote class="twitter-tweet"><p>Two at once tonight!</p>— River Trust <a href="https://social.example/1">4 May</a></blockquote>`
	text, _ := read(t, newsPage(figure+opening+post, 5))
	expect(t, text, []string{"Cleaner water", "A cub and its mother", "Two at once", "River Trust"}, []string{"Menuword"})
}

func TestAThreadKeepsItsTitleAndEachAuthor(t *testing.T) {
	const body = `<div class="content">Said in post @: the yellow moorings dry out at low water, so take the outer ones, or wait for the flood.</div>`
	for name, post := range map[string]string{
		"a post named for its profile": `<div class="post has-profile"><h3><a href="/t?p=@">Re: Moorings</a></h3><p class="author">by <a href="/m?u=@">sailor-@</a></p>` + body + `</div>`,
		"a name in a list":             `<div class="post"><ul class="author-info"><li><a href="/m?u=@">sailor-@</a></li><li>Member</li><li>12</li></ul>` + body + `</div>`,
	} {
		t.Run(name, func(t *testing.T) {
			text, _ := read(t, `<title>Moorings - Harbour Sailing Club Forum</title><h1><a href="/">Harbour Sailing Club Forum</a></h1>`+siteHeader+
				`<div class="forum thread"><h2>Moorings</h2>`+numbered(post, 6)+`</div>`)
			expect(t, text, []string{"## Moorings", "sailor-0", "sailor-3", "sailor-5", "post 5"}, []string{"Menuword"})
		})
	}
}
