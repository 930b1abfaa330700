package pdfium

import (
	"encoding/binary"
	"strings"

	"github.com/okur-reader/okur/internal/format/pdf/layout"
)

// Types of annotation and of form field, and their flags.
const (
	annotationFreeText = 3
	annotationWidget   = 20
	annotationHidden   = 1<<1 | 1<<5 // Hidden or NoView

	fieldCheckBox = 2
	fieldRadio    = 3
	fieldComboBox = 4
	fieldListBox  = 5
	fieldText     = 6
	fieldPassword = 1 << 13
)

const (
	maxAnnotations = 5000 // on one page
	maxOptions     = 1000
)

// openForm lets PDFium read the file's fields. It gets no callbacks, and has no JavaScript.
func (f *File) openForm() {
	const version = 1
	size := f.call("FPDF_FORMFILLINFO_Size")
	if f.formInfo = f.call("malloc", size); f.formInfo != 0 {
		clear(f.memory.bytes[f.formInfo : f.formInfo+size])
		binary.LittleEndian.PutUint32(f.memory.bytes[f.formInfo:], version)
		f.form = f.call("FPDFDOC_InitFormFillEnvironment", f.handle, f.formInfo)
	}
}

// fields returns what was ticked or typed on a page: in a form's fields, or straight onto it.
func (f *File) fields(page uint64, toPage matrix) []layout.Field {
	var fields []layout.Field
	for i := range min(f.callInt("FPDFPage_GetAnnotCount", page), maxAnnotations) {
		annotation := f.call("FPDFPage_GetAnnot", page, uint64(i))
		var text string
		switch kind := f.call("FPDFAnnot_GetSubtype", annotation); {
		case kind != annotationFreeText && kind != annotationWidget, f.call("FPDFAnnot_GetFlags", annotation)&annotationHidden != 0:
		case kind == annotationFreeText:
			text = f.longText("FPDFAnnot_GetStringValue", annotation, f.key("Contents"))
		case f.form != 0:
			text = f.fieldValue(annotation)
		}
		if text != "" && f.call("FPDFAnnot_GetRect", annotation, f.scratch) != 0 {
			b := f.box()
			fields = append(fields, layout.Field{Box: toPage.box(b.left, b.bottom, b.right, b.top), Text: text})
		}
		f.call("FPDFPage_CloseAnnot", annotation)
	}
	return fields
}

func (f *File) fieldValue(widget uint64) string {
	switch f.callInt("FPDFAnnot_GetFormFieldType", f.form, widget) {
	case fieldCheckBox, fieldRadio:
		// FPDFAnnot_IsChecked only knows of pages that are on view.
		if state := f.longText("FPDFAnnot_GetStringValue", widget, f.key("AS")); state != "" && state != "Off" {
			return layout.Ticked
		}
		return layout.Unticked
	case fieldComboBox, fieldListBox:
		// The value may be a code, of which the page shows the label.
		var labels []string
		for i := range uint64(max(0, min(f.callInt("FPDFAnnot_GetOptionCount", f.form, widget), maxOptions))) {
			if f.call("FPDFAnnot_IsOptionSelected", f.form, widget, i) != 0 {
				labels = append(labels, f.longText("FPDFAnnot_GetOptionLabel", f.form, widget, i))
			}
		}
		if labels != nil {
			return strings.Join(labels, ", ")
		}
	case fieldText:
		if f.call("FPDFAnnot_GetFormFieldFlags", f.form, widget)&fieldPassword != 0 {
			return ""
		}
	default:
		return ""
	}
	return f.longText("FPDFAnnot_GetFormFieldValue", f.form, widget)
}

// longText calls a function whose last arguments are a buffer and its size, for text of any length.
func (f *File) longText(name string, args ...uint64) string {
	length := f.call(name, append(args, 0, 0)...)
	buffer := f.call("malloc", length)
	defer f.call("free", buffer)
	if buffer == 0 || f.call(name, append(args, buffer, length)...) != length {
		return ""
	}
	return fromUTF16(f.memory.bytes[buffer : buffer+length])
}
