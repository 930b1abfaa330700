package search

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
)

func TestTheLanguageOfXQuADsQuestionsIsNamed(t *testing.T) {
	file, err := os.Open(testenv.Shared(t, "passages/xquad-dev.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	asked, right := map[string]int{}, map[string]int{}
	for lines := json.NewDecoder(unzipped); lines.More(); {
		var quiz struct {
			Lang      string
			Questions []struct{ Query string }
		}
		if err := lines.Decode(&quiz); err != nil {
			t.Fatal(err)
		}
		for _, question := range quiz.Questions {
			asked[quiz.Lang]++
			if named := queryLanguage(question.Query, ""); named == quiz.Lang || named == "" && quiz.Lang == "en" {
				right[quiz.Lang]++
			}
		}
	}
	t.Logf("right: %v, of %v", right, asked)
	if asked["en"] == 0 || right["en"] != asked["en"] {
		t.Errorf("%d of %d English questions were left as English", right["en"], asked["en"])
	}
	for code, count := range asked {
		if right[code] < count*95/100 {
			t.Errorf("%s: %d of %d were named", code, right[code], count)
		}
	}
}
