package office

import (
	"net/url"
	"path"
	"strings"

	"github.com/okur-reader/okur/internal/format/weblink"
)

// A relation leads from one part to another, or to the web.
type relation struct {
	kind   string // the last word of its type
	target string // a part's name, or an address
}

// relations holds those of one part, by id.
type relations map[string]relation

func (a *archive) relationsOf(part string) relations {
	folder, name := path.Split(part)
	found := relations{}
	for entry := range a.tree(folder + "_rels/" + name + ".rels").Children() {
		target := entry.Attr("Target")
		if entry.Attr("TargetMode") != "External" && path.Base(entry.Attr("Type")) != "hyperlink" {
			if !strings.HasPrefix(target, "/") {
				target = folder + target
			}
			target = strings.TrimPrefix(path.Clean(target), "/")
			if unescaped, err := url.PathUnescape(target); err == nil && !a.has(target) {
				target = unescaped
			}
		}
		found[entry.Attr("Id")] = relation{path.Base(entry.Attr("Type")), target}
	}
	return found
}

// part returns the name of the related part of a kind, or "".
func (r relations) part(kind string) string {
	name := ""
	for _, related := range r {
		if related.kind == kind && (name == "" || related.target < name) {
			name = related.target
		}
	}
	return name
}

// link returns where an element's relation leads on the web, or "". Office keeps
// the URL's fragment on the element. Each use counts as text, since a few bytes can name a long address.
func (a *archive) link(r relations, id, fragment string) string {
	if a.err != nil {
		return ""
	}
	target := weblink.Clean(r[id].target)
	a.takeBytes(uint64(max(len(target), len(r[id].target))))
	if target == "" || fragment == "" {
		return target
	}
	return weblink.Clean(target + "#" + fragment)
}
