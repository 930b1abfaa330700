package visible_test

import (
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/html/webpage"
)

func TestEachLimitThatMayChangeTheTextLeavesANote(t *testing.T) {
	const hide = "{display:none}"
	styled := func(rules, body string) string { return "<title>t</title><style>" + rules + "</style>" + body }
	manyColors := strings.Repeat("p{color:#111;margin:0}", 100) + ".w{color:#fff}"
	for name, tt := range map[string]struct{ markup, note string }{
		"nesting":                       {styled(strings.Repeat("@layer{", 40)+"p"+hide, "<p>a"), "styles"},
		"a long parent":                 {styled(strings.Repeat(".a", 200)+"{p"+hide+"}", "<p>a"), "styles"},
		"a long selector":               {styled(strings.Repeat(".a", 3000)+hide, "<p>a"), "styles"},
		"one that hides nothing":        {styled(strings.Repeat(".a", 3000)+"{margin:0}", "<p>a"), ""},
		"steps":                         {styled(strings.Repeat("p{display:none;"+strings.Repeat(" ", 5000)+"}", 100), strings.Repeat("<p>a", 110)), "styles"},
		"colours":                       {styled(manyColors, strings.Repeat("<p>a", 100)+"<div class=w>b</div>"), "styles"},
		"colours, with none like paper": {styled(manyColors, strings.Repeat("<p>a", 100)), ""},
		"a deep shadow root":            {strings.Repeat("<div>", 515) + "<template shadowrootmode=open>a</template>", "move into place"},
	} {
		page, err := webpage.Parse([]byte(tt.markup), "text/html", nil)
		if err != nil {
			t.Fatal(name, err)
		}
		if notes := strings.Join(page.Notes, " "); !strings.Contains(notes, tt.note) || tt.note == "" && notes != "" {
			t.Errorf("%s: notes = %q, want %q", name, notes, tt.note)
		}
	}
}
