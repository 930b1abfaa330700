package format

import (
	"fmt"
	"path"
	"strings"

	"github.com/okur-reader/okur/reader/document"
)

// legacyTypes have no well-kept reader in pure Go, so each is refused with its way out.
var legacyTypes = []struct{ extension, mediaType, name, successor string }{
	{".rtf", "text/rtf", "RTF", "docx"},
	{".doc", "application/msword", "Word's older DOC", "docx"},
	{".xls", "application/vnd.ms-excel", "Excel's older XLS", "xlsx"},
	{".ppt", "application/vnd.ms-powerpoint", "PowerPoint's older PPT", "pptx"},
}

// unsupported says what a file is that Okur does not read.
func unsupported(t Type, src Source) error {
	// The start of an older Office file shows only its container, so its name has to tell the rest.
	isContainer, extension := t.MediaType == "application/x-ole-storage", ""
	if src.URL != nil {
		extension = strings.ToLower(path.Ext(src.URL.Path))
	}
	for _, legacy := range legacyTypes {
		if t.MediaType == legacy.mediaType || isContainer && (mediaTypeOf(src.ContentType) == legacy.mediaType || extension == legacy.extension) {
			return fmt.Errorf("%w: Okur does not read %s format; look for a copy in %s or PDF, or make one with LibreOffice: soffice --convert-to %s FILE",
				document.ErrUnsupported, legacy.name, strings.ToUpper(legacy.successor), legacy.successor)
		}
	}
	if isContainer {
		return fmt.Errorf("%w: Okur does not read %s, as in the older DOC, XLS and PPT formats; look for a copy in DOCX, XLSX, PPTX or PDF", document.ErrUnsupported, t.MediaType)
	}
	return fmt.Errorf("%w: Okur does not read %s", document.ErrUnsupported, t.MediaType)
}
