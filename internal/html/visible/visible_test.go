package visible_test

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/html/visible"
	"github.com/okur-reader/okur/internal/html/webpage"
)

func shownIn(t *testing.T, body string) string {
	t.Helper()
	page, err := webpage.Parse([]byte("<!DOCTYPE html><body>"+body), "text/html; charset=utf-8", nil)
	if err != nil {
		t.Fatal(err)
	}
	return visible.Text(page.Root)
}

func TestTextThatNoVisitorSeesIsHidden(t *testing.T) {
	cases := []string{
		`<p hidden>secret</p>`, `<template>secret</template>`, `<dialog>secret</dialog>`, `<p class="a sr-only">secret</p>`,
		`<p class="hidden">secret</p>`, `<p class="md:hidden">secret</p>`, `<p class="hidden hover:block">secret</p>`,
		`<div class="accordion-body">a<span hidden>secret</span></div>`,
		`<div class="faq"><p>a</p><div hidden>secret</div></div>`,
		`<style>.a{font-size:0}</style><p class="a">secret</p>`,
		`<div style="background:#fff"><p><span style="color:white">secret</span></p></div>`,
		`<div popover>secret</div>`, `<p class="VisuallyHidden_root__a1">secret</p>`, `<iframe>secret</iframe><video>secret</video>`,
		`<ul><li>a<li>b</ul><div>c</div><div hidden>secret</div>`,
		`<div><button>a</button><button>b</button></div><div>c</div><div class="modal" hidden>secret</div>`,
		`<p>a<span hidden>secret</span></p><a href="/next">Read more</a>`,
		`<style>.post .a{display:none}</style><div class="post"><p><b class="a">secret</b></p></div>`,
		`<h2>Why?</h2><div hidden>secret</div>`,
		`<style>p{margin:0} /* a */ .a, .note { display: none }</style><p class="b note">secret</p>`,
		`<style>@media print{nav{display:none}} p#n{position:absolute;left:-9999px}</style><p id="n" style="color:red">secret</p>`,
		`<button aria-haspopup="true" aria-expanded="false" aria-controls="m">a</button><div id="m" hidden>secret</div>`,
		`<button aria-expanded="false">a</button><ul class="dropdown-menu" hidden><li>secret</ul>`,
	}
	for _, style := range []string{
		"display:none", " DISPLAY : None !important ;", "display:block;display:none", "display:/**/none", "visibility:hidden",
		"visibility: collapse", "opacity:0", "opacity: 0.0", "font-size:0", "font-size:1px", "font-size:0.01em", "font:0/0 a",
		"height:0;overflow:hidden", "width:1px;height:1px;overflow:hidden", "max-height:0px;overflow:hidden",
		"position:absolute;left:-9999px", "position:fixed;top:-200vh", "text-indent:-999em", "clip:rect(0, 0, 0, 0)",
		"clip:rect(1px 1px 1px 1px)", "clip-path:inset(50%)", "transform:scale(0)", "transform:translateX(-9999px)",
		"color:#0000", "color:rgb(0 0 0 / 0%)", "color:hsla(0,0%,0%,0.0)", "transform:scaleY(0)", "clip-path:polygon(0 0,0 0,0 0)", "left:100000px",
		"color:transparent", "color:rgba(0, 0, 0, 0)", "color:#FFF;background:white",
	} {
		cases = append(cases, `<p style="`+style+`">a <b>secret</b></p>`)
	}
	for _, body := range cases {
		if text := shownIn(t, body); strings.Contains(text, "secret") {
			t.Errorf("%s shows %q", body, text)
		}
	}
}

func TestTextThatAVisitorSeesOrOpensIsNotHidden(t *testing.T) {
	cases := []string{
		`<p aria-hidden="true">words</p>`, `<p hidden="until-found">words</p>`, `<dialog open>words</dialog>`,
		`<p class="hidden md:block">words</p>`, `<p class="d-none d-lg-flex">words</p>`, `<p class="overflow-hidden hidden-xs">words</p>`,
		`<div role="tabpanel" hidden>words</div>`, `<div class="tab-pane" style="display:none">words</div>`,
		`<h3><button aria-controls="p">a</button></h3><div id="p" hidden>words</div>`,
		`<h3><button aria-expanded="false">a</button></h3><div id="q" hidden>words</div>`,
		`<div class="faq-item"><h3>a</h3><div style="max-height:0;overflow:hidden">words</div></div>`,
		`<style>@media print{.a{display:none}}</style><p class="a">words</p>`,
		`<style media="print">.a{display:none}</style><p class="a">words</p>`,
		`<style>.a{display:none} .a.open{display:block}</style><p class="a open">words</p>`,
		`<style>.a{display:none}</style><p class="a" style="display:block">words</p>`,
		`<style>nav .a{display:none} div.b{display:none}</style><p class="a b">words</p>`,
		`<style>.a{display:none}</style><div class="a" role="tabpanel">words</div>`,
		`<style>.app{display:none}</style><div class="app">` + strings.Repeat("words ", 500) + `</div>`,
		`<div style="background:#fff"><p class="dark"><span style="color:white">words</span></p></div>`,
		`<p>a<span style="display:none">words</span></p><button>Read more</button>`,
		`<button>Why?</button><div class="hidden">words</div>`,
		`<div style="font-size:0"><p style="font-size:14px">words</p></div>`,
		`<div style="opacity:0" data-w-id="1">words</div>`,
	}
	for _, style := range []string{
		"display:none;display:block", "--display:none", "opacity:0.5", "opacity:0;transform:translateY(20px)", "font-size:0.8em",
		"font-size:1rem", "height:0", "height:0;overflow:hidden;padding-bottom:56%", "margin-left:-20px", "color:white",
		"color:transparent;background-clip:text", "background-color:transparent", "clip:rect(0,100px,100px,0)",
		"color:#000", "color:rgb(9,9,0)", "color:rgba(0,0,0,.8)", "left:12000px", "border-width:0;overflow:hidden", "transform:translateX(-50%)",
	} {
		cases = append(cases, `<p style="`+style+`">words</p>`)
	}
	for _, body := range cases {
		if text := shownIn(t, body); !strings.Contains(text, "words") {
			t.Errorf("%s shows %q", body, text)
		}
	}
}

// longSheet is as long as a framework's, and has nothing to do with the page.
func longSheet() string {
	var sheet strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&sheet, ".u%d{margin:%dpx;color:#333}.v%d>li{display:none}", i, i, i)
	}
	return sheet.String()
}

func TestThePagesOwnRulesHideText(t *testing.T) {
	const note = `<div class="post" lang="en-GB"><p>a</p><p id="n" class="note 2xl:x" data-kind="for Agents" aria-hidden="true">secret</p></div>`
	for _, rules := range []string{
		`.note{display:none}`, `.note{color:red}.note{display:none}`, `.note{display:block}.note{display:none}`,
		`#n{display:none}.post .note{display:block}`, `.note{display:none!important}#n{display:block}`, `P#n { DISPLAY : NONE }`,
		`[data-kind]{display:none}`, `p[data-kind="for Agents"]{display:none}`, `[data-kind~=Agents]{display:none}`,
		`[data-kind^='for ']{display:none}`, `[data-kind$="agents" i]{display:none}`, `[class*=ote]{display:none}`,
		`[lang|=en] #n{display:none}`, `[aria-hidden=true]{display:none}`, `body .post>p+p{display:none}`, `p~.note{display:none}`,
		`.post p:nth-child(2){display:none}`, `.post>:last-child{display:none}`, `:is(h1,.note){display:none}`, `.\32 xl\:x{display:none}`,
		`.post{color:red;.note{display:none}}`, `.note{&[id]{display:none}}`, `@layer a{.note{display:none}}`,
		`@media screen and (min-width:1px){.note{display:none}}`, `@supports (display:grid){.note{display:none}}`,
		`.note{display:none}@media print{.note{display:block}}`, `.note{display:none}.note::before{display:block}p{display:block}`,
		`a::after{content:"}"}/* } */@keyframes k{to{opacity:1}}.note{display:none}`,
		`.note{opacity:0}`, `.note{height:0}#n{overflow:hidden}`, `.note{position:absolute;left:-9999px}`, `.note{font-size:0}`,
		`.note{color:#fefefe}`, `body{background:navy}.note{color:#000080}`, `.post{background:#eee}.note{color:rgb(238,238,238)}`,
	} {
		for _, sheet := range []string{rules, longSheet() + rules, rules + longSheet()} {
			if text := shownIn(t, "<title>t</title><style>"+sheet+"</style>"+note); text != "a" {
				t.Errorf("%s in a sheet of %d bytes shows %q", rules, len(sheet), text)
			}
		}
	}
}

func TestRulesThatAVisitorCanUndoHideNothing(t *testing.T) {
	const note = `<html class="no-js"><section class="post" v-cloak data-state="closed"><b class="title">a</b><p class="note">words</p></section>`
	for _, rules := range []string{
		`.note{display:none}.post:hover .note{display:block}`, `.note{display:none}.note.on{display:block}`,
		`.post p{display:none}.post.on p{display:block}`, `.title+p{display:none}.title.on+p{display:block}`,
		`section>p{display:none}section[expanded]>p{display:block}`, `.note:not(.on){display:none}`,
		`.note{display:none}@media (min-width:60em){.note{display:inherit}}`, `@media (max-width:600px){.note{display:none}}`,
		`.note{display:none;@media (width>=48rem){display:block}}`, `.note{display:none}#x,.post .note{display:block}`,
		`.note{opacity:0;animation:in 1s forwards}`, `.note{opacity:0}p{transition:opacity 1s}`, `.note{opacity:0}.note.on{opacity:1}`,
		`.note{max-height:0;overflow:hidden;transition:max-height 1s}`, `.note{width:0;overflow:hidden;animation:type 2s forwards}`,
		`.no-js .note{display:none}`, `[v-cloak]{display:none}`, `[data-state=closed] .note{display:none}`,
		`.note::after,.note:before,.Note,div.note,.other .note,body>.note,.note:first-child,[data-x]{display:none}`,
		`.post{font-size:0}.post p{font-size:1rem}`, `.post{visibility:hidden}.note{visibility:visible}`,
		`.note{color:#fff}.post{background:url(a.png)}`, `.note{color:#fff}.post{position:relative}`, `.note{color:#fff}body{background:#111}`,
		`.note{color:#fff}@media (min-width:60em){.post{background:#000}}`, `@import "dark.css";.note{color:#fff}`,
		`.note{color:transparent}p{background-clip:text}`,
	} {
		if text := shownIn(t, "<title>t</title><style>"+rules+"</style>"+note); !strings.Contains(text, "words") {
			t.Errorf("%s shows %q", rules, text)
		}
	}
}

func TestExactlyTheTextThatShowsIsRead(t *testing.T) {
	article := strings.Repeat("Some words. ", 100)
	for _, test := range []struct{ body, want string }{
		{`<p class="opacity-0">secret</p><p class="text-transparent">secret</p><p class="h-0 overflow-hidden">secret</p>`, ""},
		{`<p class="absolute -left-[9999px]">secret</p><p class="text-[0px]">secret</p><p class="scale-0">secret</p>`, ""},
		{`<p class="!hidden">secret</p><p class="[display:none]">secret</p><p class="bg-white text-lg text-white">secret</p>`, ""},
		{`<p class="hidden print:block">secret</p><p class="opacity-0 md:opacity-0">secret</p><p class="invisible">secret</p>`, ""},
		{`<p class="opacity-0 group-hover:opacity-100">a</p><p class="opacity-0 md:opacity-100">b</p><p class="opacity-0 animate-in">c</p>`, "a b c"},
		{`<p class="opacity-0 transition-opacity">a</p><p class="hidden peer-checked:block">b</p><p class="invisible lg:visible">c</p>`, "a b c"},
		{`<p class="text-transparent bg-clip-text">a</p><p class="h-0 text-[14px]">b</p><p class="bg-white text-black">c</p>`, "a b c"},
		{`<title>t</title><p class="leading-[1.2] dark:text-white">a</p><p class="bg-opacity-10 bg-white text-white">b</p>`, "a b"},
		{`<p style="background-clip:text"><b style="color:transparent">a</b></p><p class="text-transparent my-gradient">b</p>`, "a b"},
		{`<p class="wow" style="visibility:hidden">a</p><div class="opacity-0" data-aos="up">b</div>`, "a b"},

		{`<body bgcolor="#FFFFFF">a<font color="white">secret</font><font color="fffffe"><b>secret</b></font>`, "a"},
		{`<table bgcolor=navy><tr><td><font color="#000080">secret</font><font color=white>a</font></table>`, "a"},
		{`<title>t</title><font color="#fff">secret <font color=red>a</font> secret</font>`, "a"},
		{`<title>t</title><p class="note"><font color=white>secret</font><b style="color:hsl(0 0% 100%)">secret</b></p>`, ""},
		{`<title>t</title><div style="opacity:0"><h2>secret</h2></div>`, ""},
		{`<title>t</title><script src=a.js></script><div style="opacity:0"><h2>a</h2></div><p class=b><font color=white>b</font>`, "a b"},
		{`<title>t</title><style data-styled></style><p class=b><font color=white>a</font>`, "a"},
		{`<title>t</title><link rel=stylesheet href=dark.css><font color=white>a</font>`, "a"},
		{`<title>t</title><body background="stars.gif"><font color=white>a</font>`, "a"},
		{`<title>t</title><font color=white><table bgcolor=black><tr><td>a</table></font>`, "a"},

		{`<div style="visibility:hidden">secret<p>secret <b style="visibility:visible">a</b></p><p>secret</p></div>`, "a"},
		{`<div class="invisible">secret<p class="visible">a <i class="invisible">secret</i></p></div>`, "a"},
		{`<div style="visibility:hidden;opacity:0"><p style="visibility:visible">secret</p></div>`, ""},
		{`<div style="font-size:0">secret` + strings.Repeat("<i></i>", 50) + `<p style="font-size:14px">a</p></div>`, "a"},

		{`<style>.p{display:none}</style><div role=button><h3>a</h3></div><style></style><div class=p>b</div>`, "a b"},
		{`<style>.p{display:none}</style><div role=button aria-expanded=false>a</div><div><div class=p>b</div></div>`, "a b"},
		{`<style>.p{display:none}</style><p>` + article + `</p><div class=p>` + strings.Repeat("secret ", 500) + `</div>`, strings.TrimSpace(article)},
	} {
		if text := shownIn(t, test.body); text != test.want {
			t.Errorf("%.200s shows %.200q, want %.200q", test.body, text, test.want)
		}
	}
}

func FuzzStyles(f *testing.F) {
	f.Add(`@media screen{.a>b~[c^="d" i]:is(e,.f\:g):nth-child(2){display:none;&:hover{color:#fff8}}}`, "a md:-left-[1px] d-md-x")
	f.Add(`[a="\`+"\n"+`{color:rgb(1 2 3/4%);background:url(`, "[:]")
	f.Fuzz(func(t *testing.T, sheet, names string) {
		body := `<style>` + strings.ReplaceAll(sheet, "<", "") + `</style><div class="a"><b>x</b><e c="d" class="` + html.EscapeString(names) +
			`">y</e></div><p hidden>secret</p>`
		if text := shownIn(t, body); strings.Contains(text, "secret") {
			t.Errorf("shows %q", text)
		}
	})
}

// BenchmarkHostileRules shows that no sheet makes a page take long.
func BenchmarkHostileRules(b *testing.B) {
	for name, page := range map[string]string{
		"backtracking":      "<style>x " + strings.Repeat("div ", 100) + "{display:none}</style>" + strings.Repeat("<div>a", 2000),
		"many rules":        "<style>" + strings.Repeat(".a{display:none}", 100_000) + "</style>" + strings.Repeat("<p class=a>a", 100_000),
		"siblings":          "<style>b~p,p:nth-child(999999){display:none}</style>" + strings.Repeat("<p>a", 300_000),
		"nested visibility": strings.Repeat(`<div style="visibility:hidden">a<div style="visibility:visible">b`, 1000) + strings.Repeat("<p>a", 300_000),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := webpage.Parse([]byte(page), "", nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
