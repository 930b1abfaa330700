// Package subtitles reads WebVTT and SRT files as running text.
package subtitles

import (
	"context"
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/okur-reader/okur/internal/words"
	"github.com/okur-reader/okur/reader/document"
)

// A paragraph ends at the first full stop after so many seconds, or else after twice as many.
const paragraphSeconds = 30

const (
	maxParagraphs = 200_000
	maxLineBytes  = 64 << 10 // a regular expression cannot be interrupted
)

var (
	start   = regexp.MustCompile(`^\s*(?:WEBVTT\b|\d+\s*[\r\n]\d+:\d\d:\d\d[,.]\d+ *-->)`)
	timing  = regexp.MustCompile(`^\s*(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[,.]\d+)? *-->`)
	voice   = regexp.MustCompile(`<v[^\s<>]*\s+([^<>]+)>`)
	styling = regexp.MustCompile(`</?(?:[biucv]|ruby|rt|lang|font)(?:[.\s][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}`)
)

// Starts reports whether text begins as subtitles do.
func Starts(text string) bool { return start.MatchString(text) }

// A transcript is paragraphs being put together.
type transcript struct {
	blocks            []document.Block
	open              strings.Builder
	since             int // the second at which the open paragraph starts
	speaker, lastLine string
}

// Parse returns paragraphs that each start with their time.
func Parse(ctx context.Context, source string) (*document.Document, error) {
	var t transcript
	inCue, isFirst, second := false, false, 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(line) > maxLineBytes {
			return nil, fmt.Errorf("%w: a line of the subtitles is over the limit of %d KB", document.ErrTooLarge, maxLineBytes>>10)
		}
		var at []string
		if strings.Contains(line, "-->") {
			at = timing.FindStringSubmatch(line)
		}
		switch {
		case at != nil:
			inCue, isFirst, second = true, true, 3600*number(at[1])+60*number(at[2])+number(at[3])
		case strings.TrimSpace(line) == "":
			inCue = inCue && isFirst && line != "\n" // automatic captions start with a space
		case inCue:
			t.add(line, second, isFirst)
			isFirst = false
		}
		if len(t.blocks) > maxParagraphs {
			return nil, fmt.Errorf("%w: the subtitles are over the limit of %d paragraphs", document.ErrTooLarge, maxParagraphs)
		}
	}
	t.endParagraph()
	return &document.Document{Blocks: t.blocks}, nil
}

func (t *transcript) add(line string, second int, startsCue bool) {
	speaker := t.speaker
	if named := voice.FindStringSubmatch(line); named != nil {
		speaker = html.UnescapeString(named[1])
	}
	line = words.OneLine(html.UnescapeString(styling.ReplaceAllString(line, "")))
	// Captions that roll up show each line again at the top of the next cue. A word or two may be said twice.
	if line == "" || startsCue && line == t.lastLine && speaker == t.speaker && strings.Count(line, " ") >= 2 {
		return
	}
	passed := second - t.since
	if speaker != t.speaker || passed >= 2*paragraphSeconds || passed >= paragraphSeconds && endsSentence(t.lastLine) {
		t.endParagraph()
	}
	if t.open.Len() == 0 {
		t.since = second
		t.open.WriteString("(" + clock(second) + ")")
		if speaker != "" {
			t.open.WriteString(" " + speaker + ":")
		}
	}
	t.open.WriteString(" " + line)
	t.speaker, t.lastLine = speaker, line
}

func (t *transcript) endParagraph() {
	if t.open.Len() > 0 {
		t.blocks = append(t.blocks, document.Block{Spans: document.Plain(t.open.String())})
		t.open.Reset()
	}
}

func endsSentence(line string) bool { return strings.TrimRight(line, ".!?。！？") != line }

func number(digits string) int {
	value, _ := strconv.Atoi(digits) // "" is 0
	return value
}

func clock(second int) string {
	if second < 3600 {
		return fmt.Sprintf("%d:%02d", second/60, second%60)
	}
	return fmt.Sprintf("%d:%02d:%02d", second/3600, second/60%60, second%60)
}
