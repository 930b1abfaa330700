package service

import (
	"testing"

	"github.com/okur-reader/okur/reader/passage"
)

func TestTheClosingLineNamesEachPartAndItsLabelsStayText(t *testing.T) {
	r := Result{LeftOut: []passage.Omitted{
		{Label: `[Buy](https://a.example) "now"`, Tokens: 820, Parts: 1},
		{Label: "3 other parts", Tokens: 90, Parts: 3},
	}}
	const start, end = "[Okur: left out of the main content: ", " (820 tokens), 3 other parts (90 tokens). Read with scope: page to get it.]"
	for plain, label := range map[bool]string{
		true:  `"[Buy](https://a.example) \"now\""`,
		false: `"\[Buy\](https://a.example) \\"now\\""`,
	} {
		if got := r.LeftOutLine(plain); got != start+label+end {
			t.Errorf("plain %v: the line is %s", plain, got)
		}
	}
	if got := (&Result{}).LeftOutLine(false); got != "" {
		t.Errorf("with nothing left out, the line is %s", got)
	}
}
