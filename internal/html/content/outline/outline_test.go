package outline_test

import (
	"slices"
	"testing"

	"github.com/okur-reader/okur/internal/html/content/outline"
	"github.com/okur-reader/okur/internal/html/metadata"
	"github.com/okur-reader/okur/internal/html/webpage"
)

func read(t *testing.T, source string) *outline.Outline {
	t.Helper()
	page, err := webpage.Parse([]byte(source), "text/html; charset=utf-8", nil)
	if err != nil {
		t.Fatal(err)
	}
	o := new(outline.Outline)
	o.Read(page, metadata.Headline(page))
	return o
}

func TestUnits(t *testing.T) {
	for source, want := range map[string][]string{
		`<div>a <b>b</b><p>c</p>d</div>`: {"a b", "c", "d"},
		`a<br>b<br> <br>c<hr>d`:          {"a b", "c", "d"},
		`<p hidden>a</p><script>b</script><select><option>c</select><p>&nbsp;`:   nil,
		`<span><span><p>a</p><p>b</p></span></span>`:                             {"a", "b"},
		`<pre><div>a</div><div>b</div></pre>`:                                    {"a b"},
		`<ul><li>a<ul><li>b</ul><li>c</ul>`:                                      {"a b c"},
		`<ul><li><h3>a</h3><p>b<li><h3>c</h3><p>d</ul>`:                          {"a", "b", "c", "d"},
		`<table><tr><th>a<th>b<tr><td><p>c<p>d<td>e</table>`:                     {"a b c d e"},
		`<table><tr><td>menu<td><table><tr><td><p>a<p>b</table></table>`:         {"menu", "a", "b"},
		`<table><tr><td><pre>1</pre><td><pre>code</pre></table><h2>a<div>b</h2>`: {"1 code", "a b"},
	} {
		o := read(t, source)
		var got []string
		for i := range o.Units {
			got = append(got, o.Text(i))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: units = %q, want %q", source, got, want)
		}
	}
}

func TestCounts(t *testing.T) {
	u := read(t, `<p>Şu an, <a href="/x">₺12</a> <b>潮</b>。</p>`).Units[0]
	want := outline.Counts{Size: 12, Linked: 3, Bold: 3, Links: 1, Gaps: 3, Commas: 1, Stops: 1, Digits: 2, Capitals: 1, Currency: 1}
	if u.Counts != want || u.Ending != outline.EndsInStop {
		t.Errorf("counts = %+v and ending %d, want %+v and a stop", u.Counts, u.Ending, want)
	}
}

func TestMarksComeFromWholeWordsOfNames(t *testing.T) {
	for attributes, want := range map[string]outline.Marks{
		`class="x site-footer"`: outline.Footer,
		`id="relatedPosts2"`:    outline.Related,
		`class="SHARE_box"`:     outline.Share,
		`role="navigation"`:     outline.NavTag,
		`class="shadow loaded"`: 0,
	} {
		o := read(t, `<div `+attributes+`>a</div>`)
		if got := o.Boxes[o.Units[0].Box].Marks; got != want {
			t.Errorf("%s: marks = %b, want %b", attributes, got, want)
		}
	}
}
