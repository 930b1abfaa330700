package ocr

import (
	"context"
	"image"
	"slices"
	"sync"
)

// soundConfidence is the mean below which a page may be turned, or in another script.
const soundConfidence = 80

// A Reader reads the pages of one document. It starts each page in the
// languages that fitted the one before, and is safe for concurrent use.
type Reader struct {
	program   string
	installed []string

	mu        sync.Mutex
	languages []string
}

// A Page is the text of a picture, once that is upright.
type Page struct {
	Lines []Line
	Size  image.Point
}

// NewReader returns a Reader that runs the Tesseract at a path.
func NewReader(ctx context.Context, program string) (*Reader, error) {
	installed, err := installedLanguages(ctx, program)
	if err != nil {
		return nil, err
	}
	first := max(0, slices.Index(installed, "eng"))
	return &Reader{program: program, installed: installed, languages: installed[first : first+1]}, nil
}

// Read reads a picture whose Stride is its width. One pass is enough unless the
// page turns out to lie on its side, or to be in another installed language.
func (r *Reader) Read(ctx context.Context, picture *image.Gray, dpi int) (Page, error) {
	r.mu.Lock()
	languages := r.languages
	r.mu.Unlock()
	lines, err := recognise(ctx, r.program, picture, dpi, languages)
	// try keeps a second reading unless it is clearly worse.
	try := func(otherPicture *image.Gray, otherLanguages []string) {
		const tolerance = 2
		if otherPicture == picture && slices.Equal(otherLanguages, languages) {
			return
		}
		var other []Line
		other, err = recognise(ctx, r.program, otherPicture, dpi, otherLanguages)
		if err == nil && (otherPicture != picture && isSideways(lines) || Confidence(other...) > Confidence(lines...)-tolerance) {
			lines, picture, languages = other, otherPicture, otherLanguages
		}
	}
	if err == nil && len(lines) > 0 && (Confidence(lines...) < soundConfidence || isSideways(lines)) {
		turns, script := orientation(ctx, r.program, picture, dpi)
		try(turned(picture, turns), r.languagesIn(script, languages))
	}
	if language := r.languageOf(lines); err == nil && language != "" && language != languages[0] {
		try(picture, []string{language})
	}
	if err == nil && Confidence(lines...) >= soundConfidence {
		r.mu.Lock()
		r.languages = languages
		r.mu.Unlock()
	}
	return Page{lines, picture.Rect.Size()}, err
}

// Confidence returns the mean for the words of some lines, by their length.
func Confidence(lines ...Line) float64 {
	var sum, length float64
	for _, line := range lines {
		for _, word := range line {
			sum, length = sum+word.Confidence*float64(len(word.Text)), length+float64(len(word.Text))
		}
	}
	return sum / max(length, 1)
}

// isSideways reports whether lines run down the page, which Tesseract reads without saying so.
func isSideways(lines []Line) bool {
	balance := 0
	for _, line := range lines {
		size := line[0].Box.Union(line[len(line)-1].Box).Size()
		balance += size.Y - size.X
	}
	return balance > 0
}
