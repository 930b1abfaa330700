package document_test

import (
	"testing"

	"github.com/okur-reader/okur/reader/document"
)

func TestStripInvisible(t *testing.T) {
	for text, want := range map[string]string{
		"plain şu 語": "plain şu 語",
		"a\U000E0001\U000E0068\U000E0069\U000E007Fb": "ab",
		"😀\U000E0158\U000E0159":                      "😀",
		"葛\U000E0100\U000E0158城":                     "葛\U000E0100城",
		"👩\u200D🚀\uFE0F":                             "👩\u200D🚀\uFE0F",
	} {
		if got := document.StripInvisible(text); got != want {
			t.Errorf("StripInvisible(%+q) = %+q, want %+q", text, got, want)
		}
	}
}
