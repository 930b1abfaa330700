package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/okur-reader/okur/internal/corpus"
)

// upstream holds a tiny repository for each source, and the record of its page "tea".
var upstream = map[string]struct {
	files map[string]string
	want  record
}{
	"wcxb-dev": {map[string]string{
		"dev/html/tea.html.gz": "<p>Tea", "dev/html/held.html.gz": "<p>Held back", "dev/ground-truth/held.json": "{}",
		"dev/ground-truth/tea.json": `{"_internal": {"page_type": {"primary": "forum"}}, "ground_truth": {"url": "https://a.example/",
			"main_content": "Tea", "title": "T", "author": null, "publish_date": "March 5, 2024", "with": ["Tea"], "without": ["Menu"]}}`,
	}, record{URL: "https://a.example/", PageType: "forum", HTML: "<p>Tea", Title: "T", Date: "2024-03-05", Text: "Tea", With: []string{"Tea"}, Without: []string{"Menu"}}},
	"zyte-dev": {map[string]string{
		"html/tea.html.gz": "<p>Tea", "ground-truth.json": `{"tea": {"url": "https://b.example/", "articleBody": "Tea"}, "held": {}}`,
	}, record{URL: "https://b.example/", PageType: "article", HTML: "<p>Tea", Text: "Tea"}},
	"trafilatura-dev": {map[string]string{
		"tests/eval/tea.html": "<meta charset=latin1>Gr\xfcn",
		"tests/evaldata.json": `{"no address": {"file": "tea.html", "author": ["A", "B"], "date": "2020-01", "with": ["Grün"]}}`,
	}, record{URL: "https://example.com/", HTML: "<meta charset=latin1>Grün", Author: "A, B", Date: "2020-01", With: []string{"Grün"}}},
	"readability": {map[string]string{
		"test/test-pages/tea/source.html": "<p>Tea", "test/test-pages/tea/expected.html": "<h2>Green</h2><p><b>T</b>ea</p>",
		"test/test-pages/tea/expected-metadata.json": `{"title": "T", "byline": "A", "publishedTime": "2019-04-28T23:01:00-07:00"}`,
	}, record{URL: "http://fakehost/test/page.html", HTML: "<p>Tea", Title: "T", Author: "A", Date: "2019-04-28", Text: "Green\nTea\n"}},
	"defuddle": {map[string]string{
		"tests/fixtures/tea.html": `<!-- {"url": "https://c.example/"} -->`,
		"tests/expected/tea.md":   "```json\n{\"title\": \"T\", \"published\": \"\"}\n```\n\n[Tea](/t)\n\n```\ncode\n```\n",
	}, record{URL: "https://c.example/", HTML: `<!-- {"url": "https://c.example/"} -->`, Title: "T", Text: "Tea\ncode\n\n"}},
}

// cloned returns s with a repository of the test's own under dir, whose newest commit has lost every file.
func cloned(t *testing.T, s source, dir string) source {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	dir = filepath.Join(dir, path.Base(s.url))
	for name, content := range upstream[s.corpus].files {
		if strings.HasSuffix(name, ".gz") {
			var packed bytes.Buffer
			w := gzip.NewWriter(&packed)
			_, _ = w.Write([]byte(content))
			w.Close()
			content = packed.String()
		}
		if err := os.CopyFS(dir, fstest.MapFS{name: {Data: []byte(content)}}); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	repo := &repository{dir: dir}
	commit := []string{"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Change"}
	repo.git("init")
	repo.git("add", ".")
	repo.git(commit...)
	s.url, s.commit = filepath.ToSlash(dir), strings.TrimSpace(string(repo.git("rev-parse", "HEAD")))
	repo.git("rm", "-r", ".")
	repo.git(commit...)
	if repo.err != nil {
		t.Fatal(repo.err)
	}
	return s
}

func listOf(s source, ids string) fstest.MapFS {
	return fstest.MapFS{"pages/" + s.corpus + ".txt": {Data: []byte(ids)}}
}

func TestListedPagesAreBuiltFromThePinnedCommit(t *testing.T) {
	clones := t.TempDir()
	for _, s := range sources {
		s = cloned(t, s, clones)
		want := upstream[s.corpus].want
		want.ID, want.Corpus = "tea", s.corpus
		want.With, want.Without = append([]string{}, want.With...), append([]string{}, want.Without...)
		for _, from := range []string{"", clones} {
			out := t.TempDir()
			if err := s.build(listOf(s, "tea\r\n"), from, out); err != nil {
				t.Fatal(err)
			}
			if got, err := corpus.Load(out, s.corpus); err != nil || !reflect.DeepEqual(got, []record{want}) {
				t.Errorf("from %q: got %#v, %v\nwant %#v", from, got, err, want)
			}
		}
	}
}

func TestWhatIsMissingIsNamedAndNothingIsWritten(t *testing.T) {
	clones, out := t.TempDir(), t.TempDir()
	for _, s := range sources {
		s = cloned(t, s, clones)
		if err := s.build(listOf(s, "tea\ncoffee\n"), clones, out); err == nil || !strings.Contains(err.Error(), "page coffee") {
			t.Errorf("%s without a page: %v", s.corpus, err)
		}
		s.commit = strings.Repeat("1", 40)
		if err := s.build(listOf(s, "tea\n"), clones, out); err == nil || !strings.Contains(err.Error(), s.commit) {
			t.Errorf("%s without the commit: %v", s.corpus, err)
		}
	}
	if written, _ := os.ReadDir(out); len(written) > 0 {
		t.Errorf("wrote %v", written)
	}
}
