package pdf

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
)

// BenchmarkBesidePdftotext times a warm child, and the writing of Markdown.
func BenchmarkBesidePdftotext(b *testing.B) {
	for _, name := range []string{"1-page", "100-pages", "real-117-pages"} {
		b.Run(name, func(b *testing.B) {
			body := book(map[string]int{"1-page": 1, "100-pages": 100}[name])
			if name == "real-117-pages" {
				var err error
				if body, err = os.ReadFile(testenv.Shared(b, "files/pdf-samples/GeoTopo-komprimiert.pdf")); err != nil {
					b.Fatal(err)
				}
			}
			b.Run("okur", func(b *testing.B) {
				mustParse(b, body)
				for b.Loop() {
					mustParse(b, body)
				}
			})
			b.Run("pdftotext", func(b *testing.B) {
				pdftotext, path := testenv.Program(b, "pdftotext"), filepath.Join(b.TempDir(), "file.pdf")
				if err := os.WriteFile(path, body, 0o600); err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					if err := exec.CommandContext(b.Context(), pdftotext, path, "-").Run(); err != nil {
						b.Fatal(err)
					}
				}
			})
		})
	}
}
