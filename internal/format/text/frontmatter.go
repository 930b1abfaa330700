package text

import (
	"strings"
	"time"

	"github.com/okur-reader/okur/reader/document"
)

// frontMatter takes a leading YAML or TOML header as one block, so that its
// comments and its closing line make no headings, and reads its one-line values.
func (m *markdownFile) frontMatter() document.Metadata {
	var meta document.Metadata
	mark := strings.TrimRight(m.peek(), " \t")
	separator := map[string]string{"---": ":", "+++": "="}[mark]
	if separator == "" {
		return meta
	}
	m.next()
	if first := m.peek(); strings.Contains(first, separator) || strings.HasPrefix(first, "#") {
		for !m.atEnd() {
			line := strings.TrimRight(m.next(), " \t")
			if line == mark {
				m.emit(document.Block{})
				return meta
			}
			key, value, _ := strings.Cut(line, separator)
			setField(&meta, strings.TrimRight(key, " "), strings.TrimSpace(value))
		}
	}
	m.at = 0
	return document.Metadata{}
}

func setField(meta *document.Metadata, key, value string) {
	if value == "" || strings.ContainsAny(value[:1], "|>[{") {
		return
	}
	if last := len(value) - 1; last > 0 && value[0] == value[last] && strings.ContainsAny(value[:1], `"'`) {
		value = value[1:last]
	}
	switch key {
	case "title":
		meta.Title = value
	case "author":
		meta.Author = value
	case "description":
		meta.Description = value
	case "date":
		day := value[:min(len(value), len(time.DateOnly))]
		if _, err := time.Parse(time.DateOnly, day); err == nil {
			meta.Published = day
		}
	}
}
