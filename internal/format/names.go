package format

import (
	"net/url"
	"path"
	"strings"
)

const (
	officePrefix = "application/vnd.openxmlformats-officedocument."
	openPrefix   = "application/vnd.oasis.opendocument."
)

// declaredKind returns the kind that a media type stands for. Those that say
// nothing certain, text/plain among them, give Unsupported.
func declaredKind(mediaType string) Kind {
	switch mediaType {
	case "text/html", "application/xhtml+xml":
		return HTML
	case "text/markdown", "text/x-markdown", "application/markdown", "text/mdx":
		return Markdown
	case "text/csv", "application/csv", "text/x-csv", "application/x-csv", "text/comma-separated-values",
		"text/tab-separated-values", "text/tsv":
		return CSV
	case "application/pdf", "application/x-pdf":
		return PDF
	case "message/rfc822", "multipart/related", "application/x-mimearchive":
		return Mail
	case notebookType.MediaType:
		return Notebook
	}
	switch {
	case strings.HasPrefix(mediaType, officePrefix), strings.HasPrefix(mediaType, openPrefix), strings.HasSuffix(mediaType, ".macroenabled.12"):
		return Office
	case declaredLanguage(mediaType) != "":
		return Code
	}
	return Unsupported
}

// namedType returns the type that a file's name stands for. For source code
// the media type is text/x- and the language.
func namedType(address *url.URL) Type {
	switch extension(address) {
	case "html", "htm", "xhtml", "shtml":
		return htmlType
	case "md", "markdown", "mdown", "mkd", "mdx", "rmd", "qmd":
		return markdownType
	case "txt", "text", "log", "rst", "adoc", "org", "srt", "vtt":
		return plainType
	case "csv":
		return Type{CSV, "text/csv"}
	case "tsv", "tab":
		return Type{CSV, "text/tab-separated-values"}
	case "pdf":
		return Type{PDF, "application/pdf"}
	case "docx", "docm", "dotx":
		return Type{Office, officePrefix + "wordprocessingml.document"}
	case "pptx", "pptm", "ppsx", "potx":
		return Type{Office, officePrefix + "presentationml.presentation"}
	case "xlsx", "xlsm", "xltx":
		return Type{Office, officePrefix + "spreadsheetml.sheet"}
	case "odt", "ott":
		return Type{Office, openPrefix + "text"}
	case "odp", "otp":
		return Type{Office, openPrefix + "presentation"}
	case "ods", "ots":
		return Type{Office, openPrefix + "spreadsheet"}
	case "epub":
		return bookType
	case "eml", "mht", "mhtml":
		return mailType
	case "ipynb":
		return notebookType
	}
	switch name := namedLanguage(address); name {
	case "":
		return Type{}
	case "json", "xml", "yaml":
		return Type{Code, "application/" + name}
	default:
		return Type{Code, "text/x-" + name}
	}
}

// isTemplate reports whether source files of a type may begin as a page does.
func isTemplate(mediaType string) bool {
	switch strings.TrimPrefix(mediaType, "text/x-") {
	case "php", "vue", "svelte", "astro", "erb", "jinja", "handlebars":
		return true
	}
	return false
}

// fileName returns the name that a file has once it is unpacked.
func fileName(address *url.URL) string {
	if address == nil {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(path.Base(address.Path)), ".gz")
}

func extension(address *url.URL) string {
	return strings.TrimPrefix(path.Ext(fileName(address)), ".")
}

// language returns the name that a code fence gives to a file's language. An
// endpoint's extension says what wrote the data, so data types go first.
func language(mediaType string, address *url.URL) string {
	declared := declaredLanguage(mediaType)
	if named := namedLanguage(address); named != "" && declared != "json" && declared != "xml" {
		return named
	}
	if mediaType == "text/html" {
		return "html"
	}
	return declared
}

func declaredLanguage(mediaType string) string {
	group, name, _ := strings.Cut(mediaType, "/")
	if group != "text" && group != "application" {
		return ""
	}
	name = strings.TrimPrefix(name[strings.LastIndexByte(name, '+')+1:], "x-")
	switch name = strings.TrimSuffix(strings.TrimPrefix(name, "script."), "-source"); name {
	case "json", "xml", "yaml", "toml", "javascript", "typescript", "css", "python", "ruby", "perl", "php", "lua",
		"tcl", "java", "go", "rust", "c", "sql", "diff", "tex", "graphql", "haskell", "scala", "kotlin":
		return name
	case "ndjson", "jsonl", "jsonlines":
		return "json"
	case "ecmascript":
		return "javascript"
	case "sh", "shellscript":
		return "bash"
	case "csrc", "chdr":
		return "c"
	}
	return ""
}

func namedLanguage(address *url.URL) string {
	switch name := fileName(address); name {
	case "dockerfile", "makefile":
		return name
	case "gemfile", "rakefile":
		return "ruby"
	}
	switch name := extension(address); name {
	case "astro", "awk", "bash", "c", "cmake", "cpp", "css", "dart", "diff", "elm", "erb", "fish", "go", "graphql",
		"groovy", "hcl", "ini", "java", "jinja", "json", "json5", "jsonc", "jsx", "less", "lisp", "lua", "nim",
		"nix", "php", "proto", "r", "sass", "scala", "scss", "sql", "svelte", "swift", "tcl", "tex", "toml", "tsx",
		"vim", "vue", "xml", "yaml", "zig", "zsh":
		return name
	default:
		return languageAliases[name]
	}
}

// languageAliases holds the extensions that are not their language's name.
var languageAliases = map[string]string{
	"asm": "asm", "bat": "batch", "bib": "bibtex", "cc": "cpp", "cfg": "ini", "cjs": "javascript", "clj": "clojure",
	"conf": "ini", "cs": "csharp", "csproj": "xml", "cu": "cuda", "cxx": "cpp", "el": "lisp", "erl": "erlang",
	"ex": "elixir", "exs": "elixir", "f90": "fortran", "fs": "fsharp", "geojson": "json", "gradle": "groovy",
	"h": "c", "hbs": "handlebars", "hpp": "cpp", "hs": "haskell", "j2": "jinja", "jl": "julia",
	"js": "javascript", "jsonl": "json", "kt": "kotlin", "kts": "kotlin", "m": "objectivec", "mjs": "javascript",
	"mk": "makefile", "ml": "ocaml", "mts": "typescript", "ndjson": "json", "patch": "diff", "pl": "perl",
	"pm": "perl", "properties": "properties", "ps1": "powershell", "py": "python", "pyi": "python", "rb": "ruby",
	"rs": "rust", "sh": "bash", "sol": "solidity", "tf": "hcl", "ts": "typescript", "xsd": "xml", "xsl": "xml",
	"yml": "yaml",
}
