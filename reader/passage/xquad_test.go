package passage

import (
	"compress/gzip"
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"
	"unicode"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/reader/document"
	"github.com/okur-reader/okur/reader/markdown"
)

// A quiz is XQuAD in one language: articles of five paragraphs, and questions.
type quiz struct {
	Lang       string
	Paragraphs []string
	Questions  []question
}

type question struct {
	Query, Answer    string
	Paragraph, Start int
}

const paragraphsPerArticle = 5

func loadQuizzes(t testing.TB) []quiz {
	t.Helper()
	file, err := os.Open(testenv.Shared(t, "passages/xquad-dev.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var quizzes []quiz
	for lines := json.NewDecoder(unzipped); lines.More(); {
		var q quiz
		if err := lines.Decode(&q); err != nil {
			t.Fatal(err)
		}
		quizzes = append(quizzes, q)
	}
	return quizzes
}

func paragraphs(texts ...string) []document.Block {
	blocks := make([]document.Block, len(texts))
	for i, text := range texts {
		blocks[i].Spans = document.Plain(text)
	}
	return blocks
}

func (q quiz) source() Source {
	return Source{Blocks: paragraphs(q.Paragraphs...), URL: "https://example.org/", Language: q.Lang}
}

var every = flag.Int("every", 4, "ask every Nth XQuAD question")

func (q quiz) sample() []question {
	return series(len(q.Questions) / *every, func(i int) question { return q.Questions[i**every] })
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return r
		}
		return -1
	}, text)
}

// answered reports whether the first 1,500 characters of passages hold the
// answer, with the 12 characters that stand before or after it in its paragraph.
func (q quiz) answered(asked question, passages []Passage) bool {
	const window, context = 1500, 12
	paragraph := []rune(q.Paragraphs[asked.Paragraph])
	end := min(asked.Start+len([]rune(asked.Answer)), len(paragraph))
	before := letters(string(paragraph[max(asked.Start-context, 0):end]))
	after := letters(string(paragraph[asked.Start:min(end+context, len(paragraph))]))
	left := window
	for _, p := range passages {
		text := []rune(p.Text)
		text = text[:min(len(text), left)]
		left -= len(text)
		if found := letters(string(text)); strings.Contains(found, before) || strings.Contains(found, after) {
			return true
		}
	}
	return false
}

func TestRecallInTwelveLanguages(t *testing.T) {
	const meanFloor, eachFloor = 0.96, 0.93
	if testing.Short() {
		t.Skip("it ranks 1,800 pages")
	}
	quizzes := loadQuizzes(t)
	mean := 0.0
	for _, q := range quizzes {
		sources, hits, questions := []Source{q.source()}, 0, q.sample()
		for _, asked := range questions {
			if q.answered(asked, Rank(asked.Query, sources, 5, markdown.Options{Plain: true})[0]) {
				hits++
			}
		}
		recall := float64(hits) / float64(len(questions))
		mean += recall / float64(len(quizzes))
		t.Logf("%s %.3f", q.Lang, recall)
		if recall < eachFloor {
			t.Errorf("%s: recall = %.3f, want at least %.2f", q.Lang, recall, eachFloor)
		}
	}
	t.Logf("mean %.3f", mean)
	if mean < meanFloor {
		t.Errorf("mean recall = %.3f, want at least %.2f", mean, meanFloor)
	}
}

func TestScoresTellARelevantArticleFromAnother(t *testing.T) {
	var asked, relevant, irrelevant float64
	for _, q := range loadQuizzes(t) {
		articles := len(q.Paragraphs) / paragraphsPerArticle
		clears := func(query string, article int) bool {
			source := q.source()
			source.Blocks = source.Blocks[article*paragraphsPerArticle:][:paragraphsPerArticle]
			return Rank(query, []Source{source}, 3, markdown.Options{})[0][0].Score > 0.5
		}
		for i, question := range q.sample() {
			own := question.Paragraph / paragraphsPerArticle
			asked++
			if clears(question.Query, own) {
				relevant++
			}
			if clears(question.Query, (own+1+i%(articles-1))%articles) {
				irrelevant++
			}
		}
	}
	t.Logf("above 0.5: %.3f of relevant articles, %.3f of others", relevant/asked, irrelevant/asked)
	if relevant/asked < 0.9 || irrelevant/asked > 0.04 {
		t.Error("want at least 0.9 and at most 0.04")
	}
}

func BenchmarkRank(b *testing.B) {
	for _, q := range loadQuizzes(b) {
		source := q.source()
		for i, left := 0, 20_000; i < len(source.Blocks); i++ {
			if left -= Tokens(q.Paragraphs[i]); left <= 0 {
				source.Blocks = source.Blocks[:i+1]
			}
		}
		b.Run(q.Lang, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				Rank(q.Questions[i%len(q.Questions)].Query, []Source{source}, 5, markdown.Options{Links: true})
			}
		})
	}
}
