package outline

import (
	"fmt"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// Marks is a set of purposes that an element's tag, role, class or id suggests.
type Marks uint64

// The marks. Those named for a tag come only from that tag or its ARIA role.
const (
	MainTag Marks = 1 << iota
	ArticleTag
	NavTag
	AsideTag
	HeaderTag
	FooterTag
	FormTag
	QuoteTag
	Content
	Story
	Menu
	Sidebar
	Header
	Footer
	Comment
	Review
	Thread
	Related
	Share
	Promotion
	Overlay
	Dialog
	Caption
	Author
	Meta
	Card
	Product
	Price
	Action
	Concealed
	Legal
	Footnote
	Technical
	Panel
	Embed
	Cart
	Delivery
	Time
	Callout
	Signature
	Tools // for paging, filtering or finding one's place
	Widget
	Bottom
	Signup

	MarkCount = iota
)

// Landmarks are the marks of furniture that a site does not give to its content by chance.
const Landmarks = NavTag | AsideTag | FooterTag | Dialog

// vocabulary lists the parts of class names, ids and roles that give each
// mark, beyond dom.RegionWords. They are the jargon of markup, which pages in
// all languages share.
var vocabulary = []struct {
	mark  Marks
	words string
}{
	{Content, "content body text main prose richtext rte markdown description desc copy wysiwyg inhalt"},
	{Story, "article articles entry story post blog news hentry artikel beitrag blogposting newsarticle"},
	{Tools, "crumbs pagination pager paging toc toolbar dropdown skip filter filters facet facets sort sitemap navbox pagenav"},
	{Widget, "side aside rail widget widgets secondary"},
	{Header, "hero head headline intro lead standfirst subtitle dek"},
	{Bottom, "foot bottom"},
	{Comment, "comment comments commentlist respond disqus kommentar kommentare"},
	{Review, "review reviews testimonial testimonials rating ratings feedback"},
	{Thread, "forum forums thread threads topic topics message answer answers question questions reply replies discussion " +
		"postbit postbody community discussionforumposting qapage"},
	{Related, "related recommended recommendations recommend recommendation popular trending recent latest more similar " +
		"next prev previous outbrain taboola upsell upsells crosssell recirc relatedposts yarpp readmore suggested"},
	{Share, "share sharing shares social socials sharedaddy follow facebook pinterest whatsapp print like likes addtoany shariff"},
	{Promotion, "ad ads advert advertisement advertising sponsor sponsored promo promotion banner cta paywall werbung anzeige"},
	{Signup, "newsletter subscribe subscription signup donate optin"},
	{Overlay, "modal popup overlay drawer offcanvas popover tooltip lightbox"},
	{Overlay | Dialog, "dialog alertdialog"},
	{Caption, "caption figcaption credit credits figure photo image img gallery video"},
	{Author, "author authors byline user username poster creator member bio profile autor nickname hnuser"}, //nolint:misspell // German
	{Meta, "meta metadata postmetadata tags tag categories category stats"},
	{Meta | Time, "date time timestamp published updated datum age ago"},
	{Card, "card cards teaser tile item excerpt listing result results grid carousel slider swiper slide"},
	{Product, "product products pdp sku spec specs specification specifications shop collection collections features"},
	{Price, "price prices pricing stock availability offers"},
	{Action, "button buttons btn actions action controls login search vote votes reactions edit"},
	{Concealed, "hidden hide sr visually screen invisible mobile noprint nocontent"},
	{Legal, "copyright legal disclaimer disclosure privacy terms"},
	{Footnote, "footnote footnotes endnote endnotes references bibliography fn footdef sidenote"},
	{Technical, "code highlight codeblock math katex mathjax equation docs doc documentation api"},
	{Callout, "admonition callout note warning caution danger important tip hint alert notice deprecated"},
	{Signature, "signature sig"},
	{Panel, "tabpanel tab tabs accordion faq faqs collapse collapsible"},
	{Cart, "cart addtocart basket buy buybox atc purchase quantity qty variant variants swatch swatches wishlist warenkorb"},
	{Delivery, "shipping delivery returns refund warranty guarantee payment payments financing pickup fulfillment usp usps versand"},
	{Embed, "tweet embed embedded instagram oembed"},
}

// Vocabulary returns, as text, every word that gives a mark.
func Vocabulary() string { return fmt.Sprint(vocabulary, dom.RegionWords) }

type markSlot struct {
	hash  uint32
	marks Marks
}

// A markTable finds a word's marks by its hash, with linear probing.
type markTable [2048]markSlot

func (t *markTable) slot(hash uint32) *markSlot {
	for i := hash >> 8; ; i++ {
		if s := &t[i%uint32(len(t))]; s.hash == hash || s.marks == 0 {
			return s
		}
	}
}

var marksByWord = sync.OnceValue(func() *markTable {
	table := new(markTable)
	add := func(words []string, mark Marks) {
		for _, word := range words {
			hash := hashWord(word)
			s := table.slot(hash)
			s.hash, s.marks = hash, s.marks|mark
		}
	}
	for _, entry := range vocabulary {
		add(strings.Fields(entry.words), entry.mark)
	}
	for _, entry := range dom.RegionWords {
		add(entry.Words, regionMarks[entry.Region].named)
	}
	return table
})

func tagMarks(tag atom.Atom) Marks {
	switch tag {
	case atom.Article:
		return ArticleTag
	case atom.Form:
		return FormTag
	case atom.Blockquote:
		return QuoteTag
	case atom.Figure, atom.Figcaption:
		return Caption
	case atom.Time:
		return Meta | Time
	case atom.Button:
		return Action
	case atom.Pre, atom.Code, atom.Math:
		return Technical
	case atom.Details:
		return Panel
	}
	return regionMarks[dom.TagRegion(tag)].landmark
}

func roleMarks(role string) Marks {
	if role == "article" {
		return ArticleTag
	}
	return regionMarks[dom.RoleRegion(role)].landmark
}

// regionMarks gives the marks of each region, when a landmark or a name says so.
var regionMarks = [...]struct{ landmark, named Marks }{
	dom.Main: {MainTag, 0}, dom.Nav: {NavTag, Menu}, dom.Header: {HeaderTag, Header}, dom.Sidebar: {AsideTag, Sidebar},
	dom.Footer: {FooterTag, Footer}, dom.Dialog: {Overlay | Dialog, Overlay | Dialog},
}
