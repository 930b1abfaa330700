package outline

import "golang.org/x/net/html"

// A label is what an element's tag and attributes say about it.
type label struct {
	marks Marks
	names Range
	kind  uint32
}

func (o *Outline) label(n *html.Node) label {
	l := label{marks: tagMarks(n.DataAtom), kind: uint32(n.DataAtom), names: Range{First: int32(len(o.Names))}}
	if n.DataAtom == 0 {
		l.marks, l.kind = o.addNames(n.Data)
	}
	for i := range n.Attr {
		var marks Marks
		switch value := n.Attr[i].Val; n.Attr[i].Key {
		case "class":
			var first uint32
			marks, first = o.addNames(value)
			l.kind = mix(l.kind, first)
		case "id", "itemprop", "itemtype", "rel", "data-testid":
			marks, _ = o.addNames(value)
		case "role":
			if marks = roleMarks(value); marks == 0 {
				marks, _ = o.addNames(value)
			}
		case "aria-hidden":
			if value == "true" {
				marks = Concealed
			}
		}
		l.marks |= marks
	}
	l.names.End = int32(len(o.Names))
	return l
}

const hashSeed = 2166136261

// hashByte is a step of FNV-1a, blind to the case of a letter.
func hashByte(hash uint32, letter byte) uint32 { return (hash ^ uint32(letter|0x20)) * 16777619 }

// addNames records the names in an attribute and the words within each, as in
// "post-body" or "postBody". Digits are ignored. It returns the words' marks
// and the hash of the first name.
func (o *Outline) addNames(value string) (marks Marks, first uint32) {
	// Past this, a class list is styling, or a post's list of tags.
	const longest = 120
	value = value[:min(len(value), longest)]
	table, names := marksByWord(), o.Names
	var name, words uint32
	for i := 0; i <= len(value); {
		if i == len(value) || value[i] <= ' ' {
			if words > 1 {
				names = append(names, name)
			}
			if first == 0 {
				first = name
			}
			name, words = 0, 0
			i++
			continue
		}
		if !isLetter(value[i]) {
			i++
			continue
		}
		word, end := hashWord(value, i)
		if end-i > 1 {
			marks |= table.slot(word).marks
			names = append(names, word)
			name = mix(name, word)
			words++
		}
		i = end
	}
	o.Names = names
	return marks, first
}

// hashWord hashes the capitals and then the small letters from start on.
func hashWord(value string, start int) (hash uint32, end int) {
	hash = hashSeed
	for end = start; end < len(value) && value[end]-'A' < 26; end++ {
		hash = hashByte(hash, value[end])
	}
	for ; end < len(value) && value[end]-'a' < 26; end++ {
		hash = hashByte(hash, value[end])
	}
	return hash, end
}

func isLetter(b byte) bool { return b|0x20-'a' < 26 }
