package convert

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/okur-reader/okur/internal/html/dom"
)

// language returns the language that the markup in or around a listing names, or "".
func language(listing *html.Node) string {
	const maxWrappers = 8
	named := func(n *html.Node) bool {
		return (n.DataAtom == atom.Code || n.DataAtom == atom.Pre || hasClass(n, "ql-code-block")) && languageOf(n, true) != ""
	}
	if code := find(listing, 8, named); code != nil {
		return languageOf(code, true)
	}
	if listing.DataAtom == atom.Table {
		if cell := find(listing, 8, isKind(atom.Td)); cell != nil && after(cell) != nil {
			if code := find(after(cell), 8, named); code != nil {
				return languageOf(code, true)
			}
		}
	}
	for n, i := listing, 0; n != nil && i <= maxWrappers && !holdsProse(n); n, i = n.Parent, i+1 {
		if name := languageOf(n, i == 0 || n.DataAtom == atom.Pre); name != "" {
			return name
		}
	}
	return ""
}

func holdsProse(n *html.Node) bool {
	switch n.DataAtom {
	case atom.Body, atom.Main, atom.Article, atom.Section:
		return true
	}
	return false
}

// languageOf reads one element. A wrapper may be naming a human language or a
// style, so unless the element is the listing's own, only a clear name counts.
func languageOf(n *html.Node, own bool) string {
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "data-language", "data-lang", "language", "data-code-language", "data-mode-id", "data-tagsearch-lang",
			"data-enlighter-language", "data-highlight-language", "syntax":
			if name := languageName(a.Val); name != "" && (own || isLanguage(name)) {
				return name
			}
		case "lang":
			if name := languageName(a.Val); own && isLanguage(name) {
				return name
			}
		}
	}
	return languageInClass(class(n), own)
}

// languagePrefixes start the class names that hold a language, each before any that it starts with.
var languagePrefixes = [...]string{
	"language-", "lang-", "lang:", "highlight-source-", "highlight-text-", "highlight-", "mw-highlight-lang-", "src-", "type-", "cm-lang-", "dp-",
}

func languageInClass(names string, own bool) string {
	if _, brush, found := strings.Cut(names, "brush:"); found {
		name, _ := dom.NextToken(brush)
		name, _, _ = strings.Cut(name, ";")
		return languageName(name)
	}
	bare := ""
	for token, rest := dom.NextToken(names); token != ""; token, rest = dom.NextToken(rest) {
		for _, prefix := range languagePrefixes {
			suffix, found := strings.CutPrefix(token, prefix)
			if !found {
				continue
			}
			name := languageName(suffix)
			clearly := prefix == "highlight-source-" || prefix == "mw-highlight-lang-" || strings.HasPrefix(prefix, "lang") && own ||
				prefix == "language-" && len(name) > 2 && !strings.Contains(name, "-") ||
				prefix == "highlight-" && strings.Contains(names, "notranslate")
			if name != "" && (clearly || isLanguage(name)) {
				return name
			}
			break
		}
		if bare == "" && isLanguage(token) && token != "text" {
			bare = token
		}
	}
	if own || dom.ContainsAny(names, "highlight", "sourceCode", "code") {
		return bare
	}
	return ""
}

// languageName returns value as a fence can carry it, or "" if it names no language.
func languageName(value string) string {
	const longest = 24
	name := strings.ToLower(strings.TrimSpace(value))
	if end := strings.IndexAny(name, " ,:{"); end >= 0 {
		name = name[:end]
	}
	switch name {
	case "none", "default", "auto", "undefined", "null", "unknown", "nohighlight", "generic":
		return ""
	}
	if len(name) > longest || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789+#-_.") != "" {
		return ""
	}
	return name
}

// languageInLabel returns the language that a listing's title bar or tab names, or "".
func languageInLabel(label string) string {
	if len(label) > len("javascript ") {
		return ""
	}
	if name := strings.ToLower(strings.TrimSpace(label)); isLanguage(name) {
		return name
	}
	return ""
}

func isLanguage(name string) bool {
	switch name {
	case "asm", "astro", "awk", "bash", "bat", "c", "c#", "c++", "clojure", "cmake", "console", "cpp", "csharp", "css", "csv",
		"dart", "diff", "docker", "dockerfile", "elisp", "elixir", "elm", "emacs-lisp", "erlang", "fish", "fortran", "fsharp",
		"go", "golang", "graphql", "groovy", "haskell", "hcl", "hs", "html", "http", "ini", "java", "javascript", "js", "json",
		"jsonc", "jsx", "julia", "kotlin", "kt", "latex", "lean", "lisp", "lua", "makefile", "markdown", "matlab", "md", "mermaid",
		"nginx", "nim", "nix", "objc", "ocaml", "perl", "php", "plaintext", "powershell", "proto", "protobuf", "py", "pycon",
		"python", "python3", "r", "rb", "rs", "ruby", "rust", "sass", "scala", "scheme", "scss", "sh", "shell", "solidity", "sql",
		"svelte", "swift", "terraform", "tex", "text", "toml", "ts", "tsx", "typescript", "vb", "vim", "vue", "xml", "yaml",
		"yml", "zig", "zsh":
		return true
	}
	return false
}
