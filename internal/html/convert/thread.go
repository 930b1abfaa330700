package convert

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
	"github.com/okur-reader/okur/reader/document"
)

// maxThreadLooks is how many posts, one within another, may each have the posts around them looked for.
const maxThreadLooks = 3

// threads holds who answers whom, for the posts whose markup does not nest as lists.
type threads struct {
	posts  map[*html.Node]*post
	looked map[*html.Node]bool // the elements in which posts were looked for
}

// A post is one message in a thread that has replies.
type post struct {
	node    *html.Node
	parent  *post      // the one that it answers, or nil
	answers *html.Node // in place of a parent, if other posts have come between
	indent  int
	// Where it was written.
	in    *document.Container
	depth int
}

// postName returns the class, tag or role by which n is a post, or "".
func postName(n *html.Node) string {
	switch n.DataAtom {
	case 0, atom.Div, atom.Li, atom.Tr, atom.Article, atom.Section, atom.Details, atom.Table:
	default:
		return ""
	}
	if n.DataAtom == 0 && endsInPostWord(n.Data) {
		return n.Data
	}
	name := ""
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "class", "itemprop", "data-testid":
			for token, rest := dom.NextToken(a.Val); token != ""; token, rest = dom.NextToken(rest) {
				if endsInPostWord(token) {
					return token
				}
				if strings.HasPrefix(token, "depth-") {
					name = "reply"
				}
			}
		case "depth", "data-depth", "data-comment-id", "data-parent-id":
			name = "reply"
		}
	}
	if name == "" && n.DataAtom == atom.Article && !strings.Contains(class(n), "body") {
		return "article"
	}
	return name
}

func endsInPostWord(name string) bool {
	// A generated class may end in a hash: "Comment_comment__x1Yz".
	if name != "" && name[0] <= 'Z' {
		name, _, _ = strings.Cut(name, "__")
	}
	for _, word := range [...]string{"comment", "reply", "post", "message", "comtr"} {
		if rest := len(name) - len(word); rest >= 0 && name[len(name)-1] == word[len(word)-1] && strings.EqualFold(name[rest:], word) {
			return true
		}
	}
	return false
}

// findThread looks for the thread that n may be the first post of, and reports whether n is in one.
func (c *converter) findThread(n *html.Node) bool {
	t := &c.threads
	if t.posts[n] != nil || n.Parent == nil || c.threadLooks == maxThreadLooks || t.looked[n.Parent] || c.inThread {
		return t.posts[n] != nil
	}
	name := postName(n)
	if name == "" || !isMessage(n, name) {
		return false
	}
	root := n.Parent
	// Each post may have a box of its own, with its replies.
	if root.Parent != nil && root.DataAtom == atom.Div && dom.PreviousElement(n) == nil {
		if next := dom.NextElement(root); next != nil && next.DataAtom == atom.Div && class(next) == class(root) {
			root = root.Parent
		}
	}
	if t.looked == nil {
		t.looked, t.posts = map[*html.Node]bool{}, map[*html.Node]*post{}
	}
	if t.looked[root] {
		return false
	}
	t.looked[root], t.looked[n.Parent] = true, true
	c.threadLooks++
	finder := postFinder{name: name, tag: n.Data, byID: map[string]*post{}}
	finder.visit(root, 0)
	if finder.hasReplies {
		for _, p := range finder.posts {
			t.posts[p.node] = p
		}
	}
	return t.posts[n] != nil
}

// findIndentedReply takes a box with no name for a reply, and reports whether it did,
// if it is set in from a message just before it and starts with a time as that does.
func (c *converter) findIndentedReply(n *html.Node) bool {
	const leastIndent = 4
	isTime := func(n *html.Node) bool { return n.DataAtom == atom.Time }
	indent := indentOf(n)
	if indent < leastIndent || n.Parent == nil || c.inThread && c.threadLooks > 0 || !dom.StartsWith(n, isTime) || !isMessage(n, "") {
		return false
	}
	t, p := &c.threads, &post{node: n, indent: indent}
	for previous, i := dom.PreviousElement(n), 0; previous != nil && i < 4; previous, i = dom.PreviousElement(previous), i+1 {
		if !dom.StartsWith(previous, isTime) {
			continue
		}
		if t.posts[previous] == nil && indentOf(previous) >= indent || dom.StartsWith(previous, dom.IsHeading) {
			break
		}
		for p.parent = t.posts[previous]; p.parent != nil && p.parent.indent >= indent; {
			p.parent = p.parent.parent
		}
		if t.posts == nil {
			t.looked, t.posts = map[*html.Node]bool{}, map[*html.Node]*post{}
		}
		t.posts[n] = p
		return true
	}
	return false
}

// writePost makes a list item of a post, within that of the post that it answers.
func (c *converter) writePost(e *element) {
	p := c.threads.posts[e.Node]
	c.endParagraph()
	for parent := p.parent; parent != nil; parent = parent.parent {
		if parent.in != nil {
			c.in, c.depth = parent.in, parent.depth
			break
		}
	}
	c.enter(document.Container{Kind: document.BulletItem})
	p.in, p.depth, c.list, c.inThread = c.in, c.depth, nil, true
	if p.answers != nil {
		if writer := clean(firstText(p.answers)); len(writer) <= longestTab {
			c.text("In reply to " + writer + ":")
			c.endParagraph()
		}
	}
	c.spacedChildren(e)
	c.endParagraph()
}

// isMessage reports whether n starts with a writer or a time, and has more to
// say. A heading makes it a story or a section, but for a comment's subject.
func isMessage(root *html.Node, name string) bool {
	isComment := dom.ContainsAny(name, "omment", "eply")
	headed, texts := false, 0
	for n, i := root.FirstChild, 0; n != nil && i < 4*glance; n, i = dom.Next(n, root, n.DataAtom != atom.Svg), i+1 {
		switch level := dom.HeadingLevel(n.DataAtom); {
		case level > 0 && (level < 3 || level == 3 && !isComment):
			return false
		case n.Type == html.TextNode && !isBlank(n):
			texts++
		case n.Type == html.ElementNode && !headed && texts < 8:
			headed = n.DataAtom == atom.Time || n.DataAtom == atom.A && dom.HasWord(dom.Attr(n, "href"), "user", "users", "u", "member", "members", "profile") ||
				dom.HasWord(class(n), "author", "user", "username", "byline", "poster") ||
				isComment && (n.DataAtom == atom.A || n.DataAtom == atom.B || n.DataAtom == atom.Strong || n.DataAtom == atom.Cite ||
					dom.HasWord(class(n), "name", "meta", "head", "header", "date", "time", "bold", "semibold", "medium"))
		}
		if isComment && headed && texts >= 2 {
			break
		}
	}
	return headed && texts >= 2
}
