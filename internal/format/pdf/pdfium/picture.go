package pdfium

import (
	"image"
	"math"
)

// Picture draws the page at index in grey, fine enough for OCR. It returns nil if it cannot.
func (f *File) Picture(index int) (picture *image.Gray, dpi int) {
	const (
		usualDPI, pointsPerInch = 200, 72
		shortest, longest       = 1600, 3500 // pixels, of the longer side
		formatGray, white       = 1, 0xFFFFFFFF
		withAnnotations         = 1
	)
	page := f.call("FPDF_LoadPage", f.handle, uint64(index))
	if page == 0 {
		return nil, 0
	}
	defer f.call("FPDF_ClosePage", page)
	points := func(name string) float64 { return float64(math.Float32frombits(uint32(f.call(name, page)))) }
	width, height := points("FPDF_GetPageWidthF"), points("FPDF_GetPageHeightF")
	side := max(width, height, 1)
	scale := min(max(side*usualDPI/pointsPerInch, shortest), longest) / side
	// PDFium's rows are a multiple of four bytes long.
	columns, rows := uint64(max(width*scale, 4))&^3, uint64(max(height*scale, 1))
	bitmap := f.call("FPDFBitmap_CreateEx", columns, rows, formatGray, 0, 0)
	if bitmap == 0 {
		return nil, 0
	}
	defer f.call("FPDFBitmap_Destroy", bitmap)
	f.call("FPDFBitmap_FillRect", bitmap, 0, 0, columns, rows, white)
	f.call("FPDF_RenderPageBitmap", bitmap, page, 0, 0, columns, rows, 0, withAnnotations)
	pixels := f.call("FPDFBitmap_GetBuffer", bitmap)
	if pixels == 0 {
		return nil, 0
	}
	picture = image.NewGray(image.Rect(0, 0, int(columns), int(rows)))
	copy(picture.Pix, f.memory.bytes[pixels:])
	// Some scanners make a page as many points wide as it has pixels, so its size says little.
	return picture, min(max(int(scale*pointsPerInch), usualDPI), 2*usualDPI)
}
