package xmlscan

import (
	"errors"
	"testing"
)

const sample = `<?xml version="1.0"?><!-- <no> --><w:a id='1' r:id = "2" x:valid="a>b &amp; c">` +
	`<b/><c><w:t>1 &lt; 2&#33;<![CDATA[ <i>&amp;]]> ?a&copy=1</w:t></c></w:a>`

func TestTree(t *testing.T) {
	s := New(sample)
	s.Next()
	root := s.Tree()
	for _, pair := range [][2]string{
		{root.Name(), "a"}, {root.Attr("id"), "1"}, {root.Attr(":id"), "2"}, {root.Attr("valid"), "a>b & c"}, {root.Attr("lid"), ""},
		{root.Child("c", "t").Text(), "1 < 2! <i>&amp; ?a&copy=1"}, {root.Find("t").Name(), "t"}, {root.Child("t", "u").Text(), ""},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %q, want %q", pair[0], pair[1])
		}
	}
	if s.Next() || s.Err() != nil {
		t.Errorf("after the root: %q, %v", s.Name, s.Err())
	}
}

func TestEveryCutIsNoticed(t *testing.T) {
	for end := len(`<?xml version="1.0"?><!-- <no> --><w`); end < len(sample); end++ {
		s := New(sample[:end])
		s.Next()
		if s.Skip(); !errors.Is(s.Err(), ErrCutShort) {
			t.Errorf("%q: error = %v", sample[:end], s.Err())
		}
	}
}

func FuzzScanner(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		for s := New(text); s.Next(); {
			if name := s.Name; s.Attr("id") == "" && s.Tree().Name() != name {
				t.Errorf("the tree of %q has another name", name)
			}
		}
	})
}
