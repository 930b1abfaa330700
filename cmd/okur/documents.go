package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"time"

	"github.com/okur-reader/okur/internal/format/pdf"
)

// ocrFlags say how scans are read.
type ocrFlags struct {
	Tesseract string `group:"Documents" placeholder:"PATH" predictor:"file" help:"The program that reads scanned PDF pages; found on PATH by default. \"off\" uses none."`
}

// tesseract returns the program's path, or "" if there is none.
func (f ocrFlags) tesseract() (string, error) {
	switch f.Tesseract {
	case "off":
		return "", nil
	case "":
		if path, err := exec.LookPath("tesseract"); err == nil {
			return path, nil
		}
		return "", nil
	}
	path, err := exec.LookPath(f.Tesseract)
	if err != nil {
		return "", usage(`--tesseract: %q is not a program; give its path, or "off"`, f.Tesseract)
	}
	return path, nil
}

// preparePDFs gets a server ready for its first PDF, once it has had the cores for its own start.
func preparePDFs(ctx context.Context, logger *slog.Logger) {
	time.AfterFunc(time.Second, func() {
		if err := pdf.Prepare(ctx); err != nil && ctx.Err() == nil {
			logger.Warn("the PDF reader could not be prepared", "error", err)
		}
	})
}

// explainPDFWait has a command say why its first PDF takes long.
func explainPDFWait() {
	pdf.OnCompiling(func() {
		fmt.Fprintln(os.Stderr, "okur: compiling the PDF reader, which takes some seconds the first time")
	})
}
