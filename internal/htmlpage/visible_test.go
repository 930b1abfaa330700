package htmlpage_test

import (
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/htmlpage"
)

func shownIn(t *testing.T, body string) string {
	t.Helper()
	page, err := htmlpage.Parse([]byte("<!DOCTYPE html><body>"+body), "text/html; charset=utf-8", nil)
	if err != nil {
		t.Fatal(err)
	}
	return htmlpage.Text(page.Root)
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
