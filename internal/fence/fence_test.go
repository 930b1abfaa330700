package fence

import "testing"

func TestOpen(t *testing.T) {
	for line, closing := range map[string]string{
		"```go\n":      "```",
		"  ~~~~ `a`":   "  ~~~~",
		"> 1. - ```":   ">      ```",
		"- $$\n":       "  $$",
		"```code``` a": "",
		"$$x$$":        "",
		"2024```":      "",
		"``":           "",
	} {
		f, ok := Open(line)
		if ok != (closing != "") || f.Closing() != closing || ok && !f.ClosedBy(closing) {
			t.Errorf("Open(%q) = %+v, %v; want it closed by %q", line, f, ok, closing)
		}
	}
}

func TestLinesOfCodeThatLookLikeAClosingFence(t *testing.T) {
	f, _ := Open("````md")
	for _, line := range []string{"```", "~~~~", "````go", "    ````", "> ````"} {
		if f.ClosedBy(line) {
			t.Errorf("%q closes the block", line)
		}
	}
}
