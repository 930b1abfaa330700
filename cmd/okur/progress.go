package main

import (
	"fmt"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/okur-reader/okur/api/service"
)

// showProgress shows a call's progress if standard error is a terminal. Finish clears the line.
func showProgress(call *service.Call, activity string) (finish func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	show := func(text string) { fmt.Fprintf(os.Stderr, "\r%-40s\r", text) }
	show(activity + "...")
	call.Progress = func(done, total int) { show(fmt.Sprintf("%s... %d of %d pages", activity, done, total)) }
	return func() { show("") }
}

// forOutput returns a page's text as it may go to standard output. A text file
// is passed on as written, but a terminal would obey its control characters.
func forOutput(text string) string {
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		return text
	}
	return withoutControls(text)
}

func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
