package pdf

import (
	"path"
	"slices"
	"strings"

	"github.com/okur-reader/okur/internal/format/pdf/layout"
	"github.com/okur-reader/okur/internal/format/pdf/pdfium"
	"github.com/okur-reader/okur/reader/document"
)

func metadataOf(file *pdfium.File) document.Metadata {
	return document.Metadata{Title: stated(file, "Title"), Author: stated(file, "Author"), Description: stated(file, "Subject")}
}

// stated leaves out what programs write when they are told nothing.
func stated(file *pdfium.File, key string) string {
	value := file.Info(key)
	switch strings.ToLower(strings.Trim(value, "()")) {
	case "anonymous", "unknown", "unspecified", "untitled", "about:blank", "powerpoint presentation":
		return ""
	}
	return value
}

// titleOf prefers the first page's main heading to a title that a program made up.
func titleOf(title string, parts []layout.Part) string {
	lower := strings.ToLower(title)
	fileTypes := []string{".doc", ".docx", ".dvi", ".indd", ".odt", ".pdf", ".ppt", ".pptx", ".qxd", ".tex", ".xls", ".xlsx"}
	if title != "" && !slices.Contains(fileTypes, path.Ext(lower)) && !strings.HasPrefix(lower, "microsoft word - ") {
		return title
	}
	for _, part := range parts {
		if part.Block.Page == 1 && part.Block.Level == 1 {
			return document.TextOf(part.Block.Spans)
		}
	}
	return ""
}
