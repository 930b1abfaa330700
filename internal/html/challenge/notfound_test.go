package challenge_test

import (
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/internal/html/challenge"
	"github.com/okur-reader/okur/internal/html/webpage"
	"github.com/okur-reader/okur/internal/testenv"
)

func isNotFound(t *testing.T, markup string) bool {
	t.Helper()
	page, err := webpage.Parse([]byte(markup), corpus.ContentType, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer page.Release()
	return challenge.IsNotFound(page)
}

func TestNotFoundNotices(t *testing.T) {
	prose := strings.Repeat("<p>The harbour was dredged in the spring, and the boats came back.</p>", 20)
	cards := strings.Repeat(`<div><a href="/p"><h3>A waxed cotton jacket with a long name</h3></a><span>£90.00</span></div>`, 12)
	tests := []struct {
		title, body string
		want        bool
	}{
		{"404: This page could not be found.", "<h1>404</h1><h2>This page could not be found.</h2>", true},
		{"Mill Blog", "<article><header><h1>Oops! That page can’t be found.</h1></header><p>It looks like nothing was found at this location. Maybe try a search?</p></article><aside>" + prose + "</aside>", true},
		{"404 Not Found – Shop", "<h1>Well, this is awkward</h1><p>Have a look at these instead.</p>" + cards, true},
		{"Shop", "<h1>Lost?</h1><p>The page you were looking for does not exist.</p><footer>" + prose + "</footer>", true},
		{"Stadtwerke", "<h1>Seite nicht gefunden</h1><p>Bitte prüfen Sie die Adresse oder nutzen Sie die Suche.</p>", true},
		{"Boat Forum", "<h2>Information</h2><p>The requested topic does not exist.</p>", true},
		{"Mairie", "<h2>Oups ! Cette page n’existe pas</h2>", true},
		{"Belediye", "<h1>SAYFA BULUNAMADI</h1>", true},
		{"商店", "<h1>お探しのページは見つかりませんでした</h1>", true},
		{"Mill", "<h1><a href=/>Mill</a></h1><h2>Error 404</h2><p>Tell us how you came here, so that we can fix the link.</p>", true},
		{"Mill", "<main><h1>We couldn’t find that page</h1></main><div>" + prose + "</div>", true},
		{"Ошибка 404", "<p>Вернитесь на главную.</p>", true},
		{"Shop", "<h1>This page has moved or never existed</h1>", true},
		{"Shop", "<h1>Well, this is embarrassing</h1><p>We couldn’t locate the page you requested.</p>", true},
		{"Shop", "<h1>4<span>0</span>4</h1><p>Nothing to see here.</p>", true},
		{"Shop", "<h1>Page unavailable</h1><p>The page you were looking for has been moved or deleted.</p>", true},
		{"Shop", "<h1>Hmm...this page doesn’t exist.</h1>", true},
		{"Shop", "<h2>We looked everywhere, but there is no such page.</h2>", true},

		{"404 Not Found", "<h1>404 Not Found</h1><p>This status code says that the server has no such resource.</p>", false},
		{"Page not found", "<h1>Page not found</h1><p>My blog shows this since I moved it.</p><pre>try_files $uri;</pre>", false},
		{"Page not found", "<h1>Page not found</h1>" + prose, false},
		{"Forum", "<h1>Page not found after login?</h1><p>Since Monday I get a page not found error whenever I sign in.</p>", false},
		{"Designing a page not found screen", "<h1>Designing a page not found screen</h1><p>Be kind, and offer a search box.</p>", false},
		{"Errors", "<h1>Errors</h1><p>A call may fail in one of these ways.</p><h2>404 Not Found</h2><p>No such order.</p>", false},
		{"Shop", "<main><h1>Tea</h1>" + prose + "</main><div><h2>Page not found</h2></div>", false},
		{"Peugeot 404", "<h1>Peugeot 404</h1><p>A saloon of 1960.</p>", false},
		{"Lost dog not found", "<h1>Lost dog not found</h1><p>The search goes on.</p>", false},
		{"Shop", "<h1>Tea</h1><p>Green and black.</p><div hidden><h1>Page not found</h1></div>", false},
		{"Shop", "<h1>Gift cards</h1><p>Can't find what you're looking for? Write to us.</p>", false},
		{"Shop", "<h1>Returns</h1><p>This page has been moved to <a href=/help>our help centre</a>.</p>", false},
		{"Shop", "<h1>Hours</h1><p>We open at nine.</p><p>This page may be changed or removed at any time.</p>", false},
	}
	for _, tt := range tests {
		if got := isNotFound(t, "<title>"+tt.title+"</title>"+tt.body); got != tt.want {
			t.Errorf("%s, %.70s: IsNotFound = %v", tt.title, tt.body, got)
		}
	}
}

func TestNoRealPageIsANotFoundNotice(t *testing.T) {
	records, err := corpus.Load(testenv.Shared(t, "corpora"), "*")
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records {
		if isNotFound(t, record.HTML) {
			t.Error(record.ID)
		}
	}
}
