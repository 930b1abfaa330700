package webpage

import (
	"io"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Empty is the markup of a page with nothing in it.
const Empty = "<html>"

// ReadHead reads source to the end of an HTML head. It takes a tokenizer to find
// that, because scripts and comments can hold "</head>" too.
func ReadHead(source io.Reader) error {
	tokens := html.NewTokenizer(source)
	for {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			if tokens.Err() == io.EOF { //nolint:errorlint // the tokenizer returns io.EOF itself
				return nil
			}
			return tokens.Err()
		}
		name, _ := tokens.TagName()
		if tag := atom.Lookup(name); kind == html.EndTagToken && tag == atom.Head || kind == html.StartTagToken && tag == atom.Body {
			return nil
		}
	}
}
