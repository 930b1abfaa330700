package passage

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/okur-reader/okur/reader/document"
)

const address = "https://example.org/page"

func rankOne(query string, blocks []document.Block, count int) []Passage {
	return Rank(query, []Source{{Blocks: blocks, URL: address + "#old"}}, count, withLinks)[0]
}

// amid puts blocks between sections about other things.
func amid(blocks ...document.Block) []document.Block {
	filler := func(name string) []document.Block {
		return append([]document.Block{heading(1, name)}, paragraphs(prose["English"], prose["Turkish"], prose["Japanese"], prose["Korean"])...)
	}
	return slices.Concat(filler("Before"), []document.Block{heading(1, "Middle")}, blocks, filler("After"))
}

func TestRankMatchesInEveryScript(t *testing.T) {
	tests := []struct{ name, query, text string }{
		{"Turkish dotted and dotless i", "ISPARTA istanbul", "İstanbul ile Isparta arası uzaktır."},
		{"Turkish suffixes", "kütüphane kitap", "Kütüphanelerimizdeki kitapları saydık."},
		{"Turkish typed without accents", "ogrenci sinavi ne zaman", "Öğrenci sınavı haziranda yapılır."},
		{"German compound in the text", "Frist Vertrag", "Die Kündigungsfrist im Mietvertrag beträgt drei Monate."},
		{"German compound in the query", "Kündigungsfrist", "Für die Kündigung gilt eine Frist."},
		{"German sharp s", "STRASSE", "Die Straße ist gesperrt."},
		{"Russian cases", "столица Франции", "Париж стал столицей страны Франция."},
		{"Greek accents and sigma", "ΟΔΟΣ ΑΘΗΝΑΣ", "Η οδός Αθηνάς είναι κλειστή."},
		{"Arabic article and vowels", "مكتبة اسكندرية", "زرنا المَكْتَبَة في الإسكندرية."},
		{"Hindi", "भारत की राजधानी क्या है", "दिल्ली भारत की राजधानी है।"},
		{"decomposed accents", "Việt Nam", "Vie\u0323\u0302t Nam có bờ biển dài."},
		{"Chinese", "长城有多长？", "中国的长城全长两万多公里。"},
		{"Japanese", "富士山の高さは？", "富士山は日本で最も高い山です。"},
		{"Korean", "한국의 수도는 어디", "한국 수도 서울에는 궁궐이 많다."},
		{"Thai", "เมืองหลวงคืออะไร", "กรุงเทพเป็นเมืองหลวงของประเทศไทย"},
		{"full-width and other digits", "ＲＦＣ ٩٣٠٩", "RFC 9309 describes robots."},
		{"only common words", "to be or not to be", "To be, or not to be, he asks."},
		{"one letter", "vitamin C", "Lemons hold vitamin C."},
	}
	for _, tt := range tests {
		if best := rankOne(tt.query, amid(paragraph(tt.text)), 3)[0]; best.Text != tt.text || best.Score <= 0.5 {
			t.Errorf("%s: the best passage is %+v", tt.name, best)
		}
	}
}

func TestRelevanceClearsOneHalfOnlyForARelevantText(t *testing.T) {
	tests := []struct{ query, relevant, irrelevant string }{
		{"green tea", "Green teas are steeped at 80 C.", "The green party won two seats."},
		{"cold war", "The Cold War ended in 1991.", "Cold weather is on its way."},
		{"cat", "Cats sleep a lot.", "Browse by category or location."},
		{"java", "Java runs on a virtual machine.", "JavaScript runs in browsers."},
		{"WHO budget", "The WHO has a budget of 6 billion.", "The city's budget passed."},
		{"world cup 2018", "France won the 2018 World Cup.", "A cup of tea in 2019."},
		{"postgres vacuum tuning", "Tuning VACUUM for large tables", "The best vacuum cleaners"},
		{
			"What is the best way to keep basil fresh for a long time after buying it?",
			"Keep fresh basil in a glass of water and it lasts a long time.",
			"What is the best of it after all? It is for a team to decide.",
		},
		{"Türkiye'nin başkenti neresidir?", "Ankara, Türkiye'nin başkentidir.", "Türkiye'de çay çok içilir."},
		{"绿茶的冲泡温度是多少", "绿茶冲泡的水温以八十度为宜", "今天的温度是多少"},
		{"", "", "Anything."},
	}
	for _, tt := range tests {
		scores := Relevance(tt.query, []string{tt.relevant, tt.irrelevant})
		if scores[0] <= 0.5 && tt.query != "" || scores[0] > 1 || !(scores[1] >= 0 && scores[1] < 0.5) {
			t.Errorf("%q scores %v", tt.query, scores)
		}
	}
}

func TestHeadingsCountAndAreCited(t *testing.T) {
	blocks := amid(
		heading(2, "Install"), heading(3, "Windows", "windows"), paragraph("Run the setup program."),
		heading(3, "Linux", "linux ü"), paragraph("Unpack the archive."),
		heading(2, "Remove"), heading(3, "Linux", "linux ü"), paragraph("Delete the folder, re-boot & wait."),
	)
	best := rankOne("install on linux", blocks, 1)[0]
	if best.Text != "Unpack the archive." || best.URL != address+"#linux%20%C3%BC" || best.Score <= 0.5 ||
		!slices.Equal(best.HeadingPath, []string{"Middle", "Install", "Linux"}) {
		t.Errorf("the best passage is %+v", best)
	}
	// The second heading's anchor would open the first.
	if got, want := rankOne("remove on linux", blocks, 1)[0].URL, address+"#:~:text=Delete%20the%20folder%2C%20re%2Dboot"; got != want {
		t.Errorf("URL = %s, want %s", got, want)
	}
}

func TestTextGoesBeforeATableOfContents(t *testing.T) {
	contents := document.Block{Spans: []document.Span{{Text: "Sailing times", Link: address + "#times"}}}
	text := "Sailing times are six, noon and six in summer, from the pier behind the fish market, and takes both cars and bicycles."
	if best := rankOne("sailing times", amid(contents, heading(2, "Boats"), paragraph(text)), 1)[0]; best.Text != text {
		t.Errorf("the best passage is %q", best.Text)
	}
}

func TestPagesAndLinesAreCited(t *testing.T) {
	file := code(strings.Repeat("other := 1\n", 40) + "\nfunc needle() {\n}\n\n" + strings.Repeat("last := 2 // "+strings.Repeat("x", 480)+"\n", 3))
	file.Line = 1
	tests := []struct {
		block document.Block
		want  string
	}{
		{document.Block{Spans: document.Plain("A needle."), Page: 7}, "#page=7"},
		{document.Block{Source: "A needle\nin hay.\n\n", Line: 10}, "#L10-L11"},
		{file, "#L1-L43"},
	}
	for _, tt := range tests {
		if got := rankOne("needle", []document.Block{tt.block}, 1)[0].URL; got != address+tt.want {
			t.Errorf("URL = %s, want %s", got, tt.want)
		}
	}
}

func TestPassagesEndAtSentences(t *testing.T) {
	text := strings.Join(series(60, func(i int) string {
		return fmt.Sprintf("Dr. J. Smith of the U.S. Navy counted ship%d at 3.5 knots.", i)
	}), " ")
	for _, p := range rankOne("ship30 Smith", paragraphs(text), 3) {
		length := utf8.RuneCountInString(p.Text)
		if !strings.Contains(text, p.Text) || !strings.HasPrefix(p.Text, "Dr.") || !strings.HasSuffix(p.Text, "knots.") || length > 700 {
			t.Errorf("the passage is %q", p.Text)
		}
	}
}

func TestCodeStaysWholeAndATableRepeatsItsHeader(t *testing.T) {
	program := strings.Repeat("step()\n", 200) + "needle()"
	if got := rankOne("needle", amid(code(program)), 1)[0].Text; got != "```go\n"+program+"\n```" {
		t.Errorf("the code passage is %q", got)
	}
	rows := series(200, func(i int) string { return fmt.Sprintf("city%d,%d", i, i*1000) })
	got := rankOne("people of city150", amid(table(append([]string{"City,People"}, rows...)...)), 1)[0].Text
	if !strings.HasPrefix(got, "| City | People |\n| --- | --- |\n| city1") || !strings.Contains(got, "| city150 | 150000 |") || len(got) > 800 {
		t.Errorf("the table passage is %q", got)
	}
}

func TestAPassageOnSeveralSitesIsGivenOnce(t *testing.T) {
	const story = "The council voted on Monday to close the old bridge to all traffic until spring."
	ranked := Rank("bridge closed", []Source{
		{Blocks: amid(paragraph(story))},
		{Blocks: amid(paragraph("Reprinted. "+strings.ToUpper(story)), heading(2, "Views"), paragraph("A closed bridge hurts shops."))},
	}, 1, withLinks)
	if ranked[0][0].Text != story || ranked[1][0].Text != "A closed bridge hurts shops." {
		t.Errorf("Rank = %+v", ranked)
	}
}

func TestNoMatchGivesTheOpeningWithALowScore(t *testing.T) {
	for _, query := range []string{"what is the zzyzx", "?!", ""} {
		got := rankOne(query, append(paragraphs("Welcome."), amid()...), 2)
		if len(got) != 2 || got[0].Text != "Welcome." || got[0].Score <= 0 || got[0].Score > 0.1 {
			t.Errorf("%q gives %+v", query, got)
		}
	}
	if got := rankOne("tea", nil, 3); got == nil || len(got) > 0 {
		t.Errorf("an empty page gives %#v", got)
	}
}

func TestPassagesAreValidFitTheirBudgetAndCanBeReadBack(t *testing.T) {
	for seed := range uint64(150) {
		m := pageMaker{Rand: rand.New(rand.NewPCG(seed, 1))}
		blocks := slices.Concat(m.page(), m.page())
		if seed%3 == 0 {
			blocks = m.file()
		}
		query := strings.Join(series(4, func(int) string { return fmt.Sprintf("%c%dz", "pct"[m.IntN(3)], 1+m.IntN(m.words)) }), " ")
		passages := rankOne(query, blocks, 5)
		checkValid(t, Join(passages))
		for i, p := range passages {
			if p.Score > 1 || i > 0 && p.Score > passages[i-1].Score {
				t.Errorf("seed %d: passage %d scores %v", seed, i, p.Score)
			}
			_, fragment, _ := strings.Cut(p.URL, "#")
			part := mustCut(t, blocks, Window{MaxTokens: 150, Fragment: fragment})
			if part.Truncated && madeWord.FindString(part.Text) != madeWord.FindString(p.Text) {
				t.Errorf("seed %d: %s opens at\n%s\nnot at\n%s", seed, p.URL, part.Text, p.Text)
			}
		}
		budget := 40 + m.IntN(600)
		joined := Join(Fit([][]Passage{passages}, budget)[0])
		checkValid(t, joined)
		if used := Tokens(joined); used > budget || used < min(budget, Tokens(Join(passages)))*3/4 {
			t.Errorf("seed %d: Fit used %d tokens of %d:\n%s", seed, used, budget, joined)
		}
	}
}

func TestFitKeepsTheBestPassages(t *testing.T) {
	scored := func(score float64) Passage { return Passage{Text: prose["English"], Score: score} }
	kept := Fit([][]Passage{{scored(0.6), scored(0.2)}, {scored(0.9), scored(0.7)}, {scored(0.3)}}, 3*Tokens(prose["English"])+8)
	if len(kept[0]) != 1 || len(kept[1]) != 2 || len(kept[2]) != 0 {
		t.Errorf("Fit = %+v", kept)
	}
}

func TestFitShortensAPassageAroundItsBestSentence(t *testing.T) {
	ranked := [][]Passage{rankOne("needle", paragraphs(prose["English"]+" Here lies the needle. "+prose["English"]), 1)}
	for budget, want := range map[int]string{1: "Here", 6: "Here lies the needle."} {
		if kept := Fit(ranked, budget)[0]; len(kept) != 1 || kept[0].Text != want || !kept[0].Truncated {
			t.Errorf("budget %d keeps %+v", budget, kept)
		}
	}
}

func TestJoinPutsAMarkBetweenPassages(t *testing.T) {
	got := Join([]Passage{{Text: "One."}, {Text: "Two."}, {Text: "```\nthree\n```"}})
	if want := "One. [...] Two.\n\n [...] \n\n```\nthree\n```"; got != want {
		t.Errorf("Join = %q, want %q", got, want)
	}
}

func TestAQueryFindsItsMeaningInOtherWordsAndLanguages(t *testing.T) {
	const want = "The rmtree command deletes the directory."
	var blocks []document.Block
	for _, text := range []string{
		"The touch command updates the time of a record.", "The ping command sends a packet to the server.", want,
		"The passwd command changes the password of a user.", "The date command prints the day of the week.",
	} {
		blocks = append(blocks, heading(2, "Command"), paragraph(text))
	}
	for _, query := range []string{"Erase a folder", "Ordner löschen"} {
		if best := rankOne(query, blocks, 1)[0]; best.Text != want || best.Unmatched {
			t.Errorf("%q gives %q, unmatched %v", query, best.Text, best.Unmatched)
		}
	}
}
