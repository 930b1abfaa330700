package main

import (
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
)

func TestTesseractIsFoundNamedOrSwitchedOff(t *testing.T) {
	installed := testenv.Program(t, "tesseract")
	for flag, want := range map[string]string{"": installed, installed: installed, "off": ""} {
		if got, err := (ocrFlags{flag}).tesseract(); got != want || err != nil {
			t.Errorf("--tesseract %q gives %q, %v; want %q", flag, got, err, want)
		}
	}
	if _, err := (ocrFlags{t.TempDir()}).tesseract(); err == nil || !strings.Contains(err.Error(), "--tesseract") {
		t.Errorf("for a folder, error = %v", err)
	}
}
