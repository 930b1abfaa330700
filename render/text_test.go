package render_test

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
	"github.com/okur-reader/okur/render"
)

func TestLateTextIsWaitedFor(t *testing.T) {
	t.Parallel()
	teaser := "<p>" + strings.Repeat("A teaser that reads like content. ", 10) + "</p>"
	const add = `<script>const add = (text) => { document.querySelector(".spinner")?.remove(); document.body.insertAdjacentHTML("beforeend", text + `
	pages := testsite.Pages{
		"/slow":      {Body: "late words", Delay: 1500 * time.Millisecond},
		"/slower":    {Delay: 2 * time.Second},
		"/quick":     {Body: "late words"},
		"/moved":     {Status: http.StatusFound, Header: map[string]string{"Location": "/quick"}},
		"/100%.txt":  {Body: "late words"},
		"/odd":       {Status: 599, Body: "late words"},
		"/module.js": script(`export default "late words"`),
		"/worker.js": script(`fetch("/quick").then(r => r.text()).then(text => setTimeout(() => postMessage(text), 200))`),
		"/echo": {Handler: func(w http.ResponseWriter, r *http.Request) {
			_, _ = w.Write([]byte(r.PostFormValue("say")))
		}},
	}
	tests := testenv.SideBySide{T: t}
	defer tests.Wait()
	for _, tt := range []struct{ name, before, script string }{
		{"slow fetch", "", `fetch("/slow").then(r => r.text()).then(add)`},
		{"slow fetch after a teaser", teaser, `fetch("/slow").then(r => r.text()).then(add)`},
		{"slow fetch after ample text", ample, `fetch("/slow").then(r => r.text()).then(add)`},
		{"timer past the still time", "", `setTimeout(add, 2500, "late words")`},
		{"timer after a teaser", teaser, `setTimeout(add, 1500, "late words")`},
		{"short timer after ample text", ample, `setTimeout("add('late words')", 400)`},
		{"spinner after ample text", ample + `<div class="spinner"></div>`, `setTimeout(add, 1200, "late words")`},
		{"skipped timers keep their order", ample,
			`let words = "late"; setTimeout(() => setTimeout(() => add(words), 100), 200); setTimeout(() => words += " words", 250); clearTimeout(setTimeout(() => words = "", 220))`},
		{"short delayed task", ample, `scheduler.postTask(() => add("late words"), {delay: 400})`},
		{"interval", teaser, `let n = 0; const id = setInterval(() => { if (++n == 2) { clearInterval(id); add("late words") } }, 150)`},
		{"animation frames", "", `let n = 0; (function step() { ++n < 20 ? requestAnimationFrame(step) : add("late words") })()`},
		{"animation frames after a teaser", teaser, `let n = 0; (function step() { ++n < 4 ? requestAnimationFrame(step) : add("late words") })()`},
		{"idle time", teaser, `requestIdleCallback(() => add("late words"))`},
		{"a chain of slow files", ample, `(async () => { for (const path of ["/slow", "/slower"]) await fetch(path); add("late words") })()`},
		{"end of an animation", teaser, `document.body.animate({opacity: [1, 0.5]}, 200).onfinish = () => add("late words")`},
		{"end of a long CSS animation", teaser + `<style>@keyframes a { to { opacity: 0 } }</style><p id=x style="animation: a 2s">.`, `x.onanimationend = () => add("late words")`},
		{"end of an animation in shadow DOM", teaser + "<div id=x></div>",
			`x.attachShadow({mode: "open"}).appendChild(document.createElement("p")).animate({opacity: [1, 0.5]}, 2000).onfinish = () => add("late words")`},
		{"end of a transition that an observer starts", teaser + `<p id=x style="transition: opacity .4s">.`,
			`new IntersectionObserver(() => x.style.opacity = 0.5).observe(x); x.ontransitionend = () => add("late words")`},
		{"an animation does not overtake a request", "",
			`let text; fetch("/slow").then(r => r.text()).then(t => text = t); document.body.animate({opacity: [1, 0.5]}, 5900).onfinish = () => add(text)`},
		{"timer after a long script", ample, `onload = () => { for (const began = Date.now(); Date.now() - began < 3200;); setTimeout(add, 200, "late words") }`},
		{"delayed task", teaser, `scheduler.postTask(() => add("late words"), {delay: 800})`},
		{"preloaded image", teaser, `const image = new Image(); image.onload = () => add("late words"); image.src = "/hero.png"`},
		{"going back in history", teaser, `history.back(); history.go(-1); setTimeout(add, 300, "late words")`},
		{"binary POST", "", `fetch("/quick", {method: "POST", body: new Uint8Array([255, 254, 0, 237, 160, 128])}).then(r => r.text()).then(add)`},
		{"intersection", "<div id=x>.</div>", `new IntersectionObserver((_, o) => { o.disconnect(); add("late words") }).observe(x)`},
		{"IndexedDB", "", `indexedDB.open("a").onsuccess = () => add("late words")`},
		{"worker", "", `new Worker("/worker.js").onmessage = e => add(e.data)`},
		{"dynamic import", teaser, `import("/module.js").then(m => add(m.default))`},
		{"redirect", "", `fetch("/moved").then(r => r.text()).then(add)`},
		{"POST", "", `fetch("/echo", {method: "POST", body: new URLSearchParams({say: "late words"})}).then(r => r.text()).then(add)`},
		{"multipart POST", "", `const f = new FormData(); f.set("say", "late words"); fetch("/echo", {method: "POST", body: f}).then(r => r.text()).then(add)`},
		{"stray percent sign", "", `fetch("/100%.txt").then(r => r.text()).then(add)`},
		{"unknown status", "", `fetch("/odd").then(r => r.text()).then(add)`},
		{"synchronous request", "", `const x = new XMLHttpRequest(); x.open("GET", "/quick", false); x.send(); add(x.responseText)`},
		{"one file wanted five times", "", `Promise.all([1,2,3,4,5].map(() => fetch("/quick").then(r => r.text()))).then(all => add(all[4]))`},
		{"dialogs", "", `alert("a"); confirm("b"); prompt("c"); print(); add("late words")`},
	} {
		tests.Run(tt.name, func(t *testing.T) {
			r, _ := show(t, "<body>"+tt.before+add+"`"+ample+"`) };"+tt.script+"</script>", pages)
			wantText(t, r.text, "late words")
			if len(r.notes) > 0 {
				t.Errorf("notes = %q", r.notes)
			}
		})
	}
}

func TestPagesThatNeverRestStillEnd(t *testing.T) {
	t.Parallel()
	tests := testenv.SideBySide{T: t}
	defer tests.Wait()
	for _, tt := range []struct{ name, script, note string }{
		{"polling", `setInterval(() => fetch("/poll"), 30)`, ""},
		{"polling with a timestamp", `setInterval(() => fetch("/poll?_=" + Date.now()), 30)`, ""},
		{"polling with a random number", `(async () => { for (;;) await fetch("/poll?r=" + (0.5 + Math.random() / 4)) })()`, ""},
		{"a clock", `let n = 0; setInterval(() => out.textContent = "x".repeat(n++ % 5), 20)`, ""},
		{"one animation after another", `(async () => { for (;;) await out.animate({opacity: [1, 0.5]}, 100).finished })()`, ""},
		{"a long poll", `fetch("/never")`, "still waiting for an answer"},
	} {
		tests.Run(tt.name, func(t *testing.T) {
			r, site := show(t, ample+"<p id=out></p><script>"+tt.script+"</script>", testsite.Pages{"/poll": {}, "/never": {Delay: time.Hour}})
			wantText(t, r.text, "The ferry runs")
			if notes := strings.Join(r.notes, ""); (notes == "") != (tt.note == "") || !strings.Contains(notes, tt.note) {
				t.Errorf("notes = %q, want %q", notes, tt.note)
			}
			if hits := site.Hits("/poll"); hits > 2 {
				t.Errorf("the site was polled %d times, want at most 2", hits)
			}
		})
	}
}

// Not parallel: these pages must not spend their few seconds waiting for a tab.
func TestTheTextThereIsComesBackWhenTimeRunsOut(t *testing.T) {
	wantText(t, renderAt(t.Context(), sharedBrowser(t), "http://127.0.0.1/", ample).text, "The ferry runs")
	for name, script := range map[string]string{
		"an answer that never comes": `fetch("/never")`,
		"an endless script":          `for (;;) {}`,
		"endless scripts on a timer": `setInterval(() => { for (;;) {} })`,
		"endless dialogs":            `for (;;) alert("again")`,
		"a synchronous request":      `const x = new XMLHttpRequest(); x.open("GET", "/never", false); x.send()`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := testsite.New(t, testsite.Pages{"/never": {Delay: time.Hour}})
			ctx, cancel := context.WithTimeout(t.Context(), 4500*time.Millisecond)
			defer cancel()
			r := renderAt(ctx, sharedBrowser(t), site.URL, `<body><script>document.body.append("first", " words");`+script+`</script>`)
			if r.err != nil {
				t.Fatal(r.err)
			}
			wantText(t, r.text, "first words")
			wantText(t, strings.Join(r.notes, ""), "time ran out")
		})
	}
}

func TestOneCallerCannotTakeEveryTab(t *testing.T) {
	t.Parallel()
	browser := newBrowser(t, render.Config{Tabs: 2})
	site := testsite.New(t, testsite.Pages{"/never": {Delay: time.Hour}})
	var hanging sync.WaitGroup
	defer hanging.Wait()
	heavy, hangUp := context.WithCancel(capacity.WithCaller(t.Context(), "a"))
	defer hangUp()
	for range 3 {
		hanging.Go(func() { renderAt(heavy, browser, site.URL, `<script>fetch("/never")</script>`) })
	}
	for site.Hits("/never") == 0 || browser.Stats().Busy+browser.Stats().Waiting < 3 {
		time.Sleep(10 * time.Millisecond)
	}
	r := renderAt(capacity.WithCaller(t.Context(), "b"), browser, site.URL, "<p>"+strings.Repeat("Steeped. ", 200))
	if stats := browser.Stats(); r.err != nil || stats.Waiting != 2 {
		t.Errorf("the other caller got %v, with %+v", r.err, stats)
	}
}

func TestAPageThatStillSaysLoadingRunsOutOfTime(t *testing.T) {
	t.Parallel()
	site := testsite.New(t, testsite.Pages{"/never": {Delay: time.Hour}})
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
	defer cancel()
	if r := renderAt(ctx, sharedBrowser(t), site.URL, `<h1>Timetable</h1><p>Loading…</p><script>fetch("/never")</script>`); !errors.Is(r.err, context.DeadlineExceeded) {
		t.Errorf("page = %q, error = %v", r.text, r.err)
	}
}

func TestSnapshotShowsWhatAVisitorSees(t *testing.T) {
	t.Parallel()
	r, _ := show(t, `<style>.gone { display: none } .unseen { visibility: hidden } .seen { visibility: visible }
		.forced { display: block } .row { display: flex } .initial { float: left } .through { display: contents }</style>`+ample+`
		<p class=gone>by display</p><p class=unseen>by <b>visibility</b></p>
		<div class=unseen>around it <i>beside it</i><p class=seen>shown again</p></div>
		<p hidden class=forced>shown by CSS</p><div class=through>no box</div>
		<div class=row><span>left</span><span>right</span></div><p><span class=initial>O</span>nce</p>
		<noscript>turn scripts on</noscript><template>inert</template>
		<x-card id=card><b slot=title>slotted title</b><i slot=nowhere>unslotted</i></x-card>
		<form><input name=children><input name=attributes><input name=style><input name=id>in a form</form>
		<p id=text></p><div id=deep></div>
		<script>
		card.attachShadow({mode: "open"}).innerHTML = "<h2><slot name=title></slot></h2><p>in the shadow <slot name=none>fallback</slot></p><x-in></x-in>";
		card.shadowRoot.querySelector("x-in").attachShadow({mode: "open"}).innerHTML = "nested shadow";
		text.textContent = "<b>&amp; stays text \ud800";
		text.title = '"><p>out of an attribute';
		const data = document.createElement("script"); data.type = "text/plain"; data.text = "<\/script>out of a script"; document.body.append(data);
		let at = deep; for (let i = 0; i < 700; i++) at = at.appendChild(document.createElement("div")); at.append("deep down");
		Array.prototype.push = Array.prototype.join = JSON.stringify = getComputedStyle = () => { throw 1 };
		</script>`, nil)
	wantText(t, r.text, "shown again", "shown by CSS", "no box", "left right", "Once", "slotted title in the shadow fallback",
		"nested shadow", "in a form", "<b>&amp; stays text \uFFFD", "deep down")
	wantNoText(t, r.text, "by display", "visibility", "around it", "beside it", "turn scripts on", "inert", "unslotted", "out of a")
}

func TestAPageThatCloaksItselfIsRead(t *testing.T) {
	t.Parallel()
	r, _ := show(t, `<style>html { visibility: hidden }</style>`+draw(ample), nil)
	wantText(t, r.text, "The ferry runs")
}

func TestEncodingsAreThoseOfTheStaticPath(t *testing.T) {
	t.Parallel()
	site := testsite.New(t, testsite.Pages{"/app.js": script(`document.write("ığüşöç")`)})
	address, _ := url.Parse(site.URL)
	for _, tt := range []struct{ name, contentType, html string }{
		{"named in the header", "text/html; charset=windows-1254", "\xfd\xf0\xfc\xfe\xf6\xe7"},
		{"named in the page", "text/html", "<meta charset=iso-8859-9>\xfd\xf0\xfc\xfe\xf6\xe7"},
		{"unnamed UTF-8", "text/html", "ığüşöç"},
		{"unnamed UTF-8 in a script", "text/html", `<script src="/app.js"></script>`},
		{"no content type", "", "ığüşöç"},
		{"HTML served as plain text", "text/plain; charset=utf-8", "<script>document.write('ığü' + 'şöç')</script>"},
	} {
		snapshot, _, _, err := sharedBrowser(t).Render(t.Context(), address, []byte(tt.html+ample), tt.contentType, loopback)
		if err != nil || !strings.Contains(string(snapshot), "ığüşöç") {
			t.Errorf("%s: error %v, snapshot %.200q", tt.name, err, snapshot)
		}
	}
}

func TestAPagePastTheSizeLimitIsRefused(t *testing.T) {
	t.Parallel()
	r := renderAt(t.Context(), sharedBrowser(t), testsite.New(t, nil).URL, ample+`<p hidden id=big></p><script>big.append("x".repeat(17 << 20))</script>`)
	if !errors.Is(r.err, render.ErrPageFailed) || !strings.Contains(r.err.Error(), "16 MB") {
		t.Errorf("error = %v, want one that names the limit", r.err)
	}
}

func TestFramesAreReadInTheirPlaces(t *testing.T) {
	t.Parallel()
	third := testsite.New(t, testsite.Pages{"/": {Body: draw("innermost words")}})
	other := testsite.New(t, testsite.Pages{
		"/docs/frame": {Body: `<body><script>fetch("data").then(r => r.text()).then(html => document.body.innerHTML = html)</script>`},
		"/docs/data":  {Body: ample + `<a href="next">framed words</a><iframe src="` + third.URL + `"></iframe>`, Delay: 200 * time.Millisecond},
		"/busy":       {Body: `<body><script>onload = () => setTimeout(() => { for (const began = Date.now(); Date.now() - began < 3500;); document.body.append("busy words") })</script>`},
		"/ad":         {Body: "buy now"},
		"/stuck":      {Body: "<script>for (;;) {}</script>"},
	})
	t.Run("another site's frame holds the content", func(t *testing.T) {
		r, _ := show(t, `before <iframe src="`+other.URL+`/docs/frame"></iframe> after
			<iframe src="`+other.URL+`/ad" style="display: none"></iframe><iframe src="`+other.URL+`/ad" width=1 height=1></iframe>
			<iframe src="http://127.0.0.1:1/"></iframe>`, nil)
		wantText(t, r.text, "before The ferry", "framed words innermost words after")
		wantText(t, r.html, `href="`+other.URL+`/docs/next"`)
		wantNoText(t, r.text, "buy now", "ERR_", "blocked")
	})
	t.Run("beside ample text only the site's own frames count", func(t *testing.T) {
		r, _ := show(t, ample+`<iframe src="/own"></iframe><iframe srcdoc="written in place"></iframe><iframe src="`+other.URL+`/ad"></iframe>`,
			testsite.Pages{"/own": {Body: draw("own words")}})
		wantText(t, r.text, "own words written in place")
		wantNoText(t, r.text, "buy now")
	})
	t.Run("a busy frame is waited for", func(t *testing.T) {
		r, _ := show(t, `<iframe src="`+other.URL+`/busy"></iframe>`, nil)
		wantText(t, r.text, "busy words")
	})
	t.Run("a stuck frame costs only itself", func(t *testing.T) {
		r, _ := show(t, ample[:500]+`<iframe src="`+other.URL+`/stuck"></iframe><iframe src="/own"></iframe>`, testsite.Pages{"/own": {Body: "own words"}})
		wantText(t, r.text, "The ferry runs", "own words")
	})
}

func TestANavigationIsReturnedAndNotMade(t *testing.T) {
	t.Parallel()
	for name, html := range map[string]string{
		"script":       `<script>location.href = "/next?a=1#part"</script>`,
		"late script":  `<script>setTimeout(() => location.replace("/next?a=1#part"), 300)</script>`,
		"form":         `<form action="/next#part"><input name=a value=1></form><script>document.forms[0].submit()</script>`,
		"meta refresh": `<meta http-equiv=refresh content="0; url=/next?a=1#part">`,
	} {
		r, site := show(t, html, nil)
		if r.navigatedTo == nil || r.navigatedTo.String() != site.URL+"/next?a=1#part" || r.html != "" || len(site.Visits()) > 0 {
			t.Errorf("%s: navigated to %v, with snapshot %q and requests %v", name, r.navigatedTo, r.html, site.Visits())
		}
	}
}

func TestAReloadIsNeverServed(t *testing.T) {
	t.Parallel()
	r, site := show(t, ample+`<script>onload = () => { location.reload(); setTimeout(() => document.body.append("still here"), 200) }</script>`, nil)
	wantText(t, r.text, "still here")
	if r.navigatedTo != nil || len(site.Visits()) > 0 {
		t.Errorf("navigated to %v, with requests %v", r.navigatedTo, site.Visits())
	}
}

func TestClassNamesStillHideWhenTheStyleSheetIsMissing(t *testing.T) {
	t.Parallel()
	r, _ := show(t, `<link rel=stylesheet href="http://127.0.0.1:1/site.css"><p class=hidden>not for visitors</p>`+ample, nil)
	wantText(t, r.text, "The ferry runs")
	wantNoText(t, r.text, "not for visitors")
}

func TestAPageOnHTTPSIsASecureContext(t *testing.T) {
	t.Parallel()
	// The document is handed in, so the name is never looked up.
	r := renderAt(t.Context(), sharedBrowser(t), "https://app.test/", ample+`<script>document.body.append(origin, " ", isSecureContext)</script>`)
	wantText(t, r.text, "https://app.test true")
}

func TestARouterMovesTheBaseOfLinks(t *testing.T) {
	t.Parallel()
	r, site := show(t, ample+`<script>history.replaceState(null, "", "/en/guide/#top")</script>`, nil)
	wantText(t, r.html, `<base href="`+site.URL+`/en/guide/">`)
}
