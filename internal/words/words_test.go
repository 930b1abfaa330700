package words

import (
	"strings"
	"testing"
)

func TestOneLine(t *testing.T) {
	if got := OneLine(" a\u00a0 b\n\tc "); got != "a b c" {
		t.Errorf("got %q", got)
	}
	long := strings.Repeat("a ", 100_000)
	if allocations := testing.AllocsPerRun(1, func() { OneLine(long) }); allocations > 1 {
		t.Errorf("%v allocations, want only the line's", allocations)
	}
}

func TestCutKeepsWholeCharacters(t *testing.T) {
	for limit, want := range []string{"", "a", "a", "aç", "aç"} {
		if got := Cut("aç", limit); got != want {
			t.Errorf("at %d bytes: got %q, want %q", limit, got, want)
		}
	}
}
