// Package ocr reads the text in a picture of a page with the program Tesseract.
// Pictures reach it through a pipe, so none is ever in a file.
package ocr

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/capacity"
)

// HowToInstall is for a message to one who has no Tesseract.
const HowToInstall = "install Tesseract (apt install tesseract-ocr, or brew install tesseract)"

// A Word is in pixels of the upright page.
type Word struct {
	Text       string
	Box        image.Rectangle
	Confidence float64 // from 0 to 100
}

// A Line is words in the order they are read.
type Line []Word

// run gives the program a picture, if there is one, and returns what it prints.
func run(ctx context.Context, program string, picture *image.Gray, args ...string) (string, error) {
	command := exec.CommandContext(ctx, program, args...)
	// One thread keeps it to its share of the cores. It gets no keys or other settings.
	command.Env = []string{"OMP_THREAD_LIMIT=1"}
	for _, name := range []string{"PATH", "TESSDATA_PREFIX", "LD_LIBRARY_PATH", "SYSTEMROOT"} {
		if value, isSet := os.LookupEnv(name); isSet {
			command.Env = append(command.Env, name+"="+value)
		}
	}
	if picture != nil {
		header := fmt.Sprintf("P5\n%d %d\n255\n", picture.Rect.Dx(), picture.Rect.Dy())
		command.Stdin = io.MultiReader(strings.NewReader(header), bytes.NewReader(picture.Pix))
	}
	var output strings.Builder
	command.Stdout = &output
	err := command.Start()
	if err == nil {
		capacity.Demote(int64(command.Process.Pid)) // a page of OCR is always long work
		err = command.Wait()
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("running Tesseract: %w", err)
	}
	return output.String(), nil
}

// installedLanguages leaves out the data that is for no language.
func installedLanguages(ctx context.Context, program string) (languages []string, err error) {
	output, err := run(ctx, program, nil, "--list-langs")
	if err != nil {
		return nil, err
	}
	_, list, _ := strings.Cut(output, "\n")
	languages = slices.DeleteFunc(strings.Fields(list), func(name string) bool { return name == "osd" || name == "equ" || name == "snum" })
	if len(languages) == 0 {
		return nil, errors.New("no language is installed for Tesseract")
	}
	return languages, nil
}

// recognise reads an upright picture in some languages, the likeliest first.
func recognise(ctx context.Context, program string, picture *image.Gray, dpi int, languages []string) ([]Line, error) {
	const wordLevel, fieldCount = "5", 12
	table, err := run(ctx, program, picture, "stdin", "stdout", "--dpi", strconv.Itoa(dpi), "-l", strings.Join(languages, "+"),
		"-c", "tessedit_create_tsv=1", "-c", "tessedit_create_txt=0")
	var lines []Line
	var open string
	for row := range strings.Lines(table) {
		// level, page, block, paragraph, line, word, left, top, width, height, confidence, text
		fields := strings.SplitN(row, "\t", fieldCount)
		if len(fields) < fieldCount || fields[0] != wordLevel || strings.TrimSpace(fields[11]) == "" {
			continue
		}
		var left, top, width, height int
		word := Word{Text: strings.TrimSpace(fields[11])}
		if _, err := fmt.Sscan(strings.Join(fields[6:11], " "), &left, &top, &width, &height, &word.Confidence); err != nil {
			return nil, fmt.Errorf("reading Tesseract's answer: %w", err)
		}
		if line := strings.Join(fields[2:5], " "); line != open {
			lines, open = append(lines, nil), line
		}
		word.Box = image.Rect(left, top, left+width, top+height)
		lines[len(lines)-1] = append(lines[len(lines)-1], word)
	}
	return lines, err
}

// orientation returns the quarter turns clockwise that put a picture upright,
// and its script. Tesseract gives neither for a page with little text.
func orientation(ctx context.Context, program string, picture *image.Gray, dpi int) (turns int, script string) {
	output, _ := run(ctx, program, picture, "stdin", "stdout", "--dpi", strconv.Itoa(dpi), "--psm", "0")
	for line := range strings.Lines(output) {
		switch name, value, _ := strings.Cut(strings.TrimSpace(line), ": "); name {
		case "Rotate":
			degrees, _ := strconv.Atoi(value)
			turns = degrees / 90
		case "Script":
			script = value
		}
	}
	return turns, script
}

func turned(picture *image.Gray, turns int) *image.Gray {
	for range turns {
		width, height := picture.Rect.Dx(), picture.Rect.Dy()
		next := image.NewGray(image.Rect(0, 0, height, width))
		for i, shade := range picture.Pix {
			next.Pix[i%width*height+height-1-i/width] = shade
		}
		picture = next
	}
	return picture
}
