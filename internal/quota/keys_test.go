package quota

import (
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

const goodFile = `# who may call
keys:
  - name: support bot
    key: 007
    rate_per_minute: &usual 60
    daily_searches: 0
    daily_pages: 5_000
  - {name: çağrı, key: "*s3cret", rate_per_minute: *usual}
`

// brokenFiles hide the secret in every place that an error might quote.
var brokenFiles = map[string]string{
	"keys:\n  - name: a\n    metrics: s3cret":                       "line 3: metrics must be true or false",
	"keys:\n  - name: a\n    s3cret: b":                             "line 3: unknown field",
	"keys:\n  - name: a\n    key: b\n    daily_pages: s3cret":       "line 4: a limit",
	"keys:\n  - name: a\n    key: b\n    daily_pages: -1":           "line 4: a limit",
	"keys:\n  - name: a\n    key: b\n    daily_pages:":              "line 4: a limit",
	"keys:\n  - name: a\n    key: b\n    daily_pages: 1.5":          "line 4: a limit",
	"keys:\n  - name: a\n    key: *s3cret":                          "needs quotes",
	"keys:\n  - name: a\n    key: b\n  - name: c\n   key: s3cret":   "line 5: not valid YAML",
	"keys:\n  - name: a\n    key: b\n  - name: c\n    key: *s3cret": "line 5: not valid YAML",
	"keys:\n  - name: a\n    key: #s3cret":                          "line 3: a key",
	"keys:\n  - name: a\n    key: !s3cret":                          "line 3: a key",
	"keys:\n  - name: a\n    key: Bearer s3cret":                    "line 3: a key",
	"keys:\n  - name: a\n    key: [s3cret]":                         "line 3: a key",
	"keys:\n  - name: a\n    key: @s3cret":                          "line 3: not valid YAML",
	"keys:\n  - name: \"a\\ns3cret\"\n    key: b":                   "line 2: a name",
	"keys:\n  - key: s3cret":                                        "line 2: an entry",
	"keys:\n  - s3cret":                                             "line 2: an entry",
	"keys:\n  a: s3cret":                                            "line 2: \"keys:\" must be a list",
	"s3cret":                                                        "line 1: the file must",
	"keys:\n  - name: a\n    key: s3cret\n    name: b":              "line 4: this field is given twice",
	"keys:\n- {name: a, key: s3cret}\n- {name: b, key: s3cret}":     "line 3: this key is given twice",
	"keys:\n- {name: a, key: s3cret}\n- {name: a, key: s3cret2}":    "line 3: another key has this name",
}

func TestKeysFileIsReadHoweverItWasSaved(t *testing.T) {
	want := keySet{
		hash("007"):     {Name: "support bot", RatePerMinute: new(60), DailySearches: new(0), DailyPages: new(5000)},
		hash("*s3cret"): {Name: "çağrı", RatePerMinute: new(60)},
	}
	for _, file := range []string{goodFile, "\ufeff" + strings.ReplaceAll(goodFile, "\n", "\r\n"), "---\n" + goodFile + "---\n"} {
		got := keySet{}
		if err := got.addFile([]byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %v, %v", file, got, err)
		}
	}
}

func TestErrorsNameTheLineAndNeverASecret(t *testing.T) {
	for file, want := range brokenFiles {
		err := keySet{}.addFile([]byte(file))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q gave %v, want %q", file, err, want)
		}
	}
}

func TestKeysFollowTheirFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "keys.yaml")
		save := func(text string) {
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			time.Sleep(2 * time.Second)
			synctest.Wait()
		}
		save(goodFile)
		var log strings.Builder
		keys, err := NewKeys(t.Context(), []string{"first", " second", ""}, path, slog.New(slog.NewTextHandler(&log, nil)))
		if err != nil {
			t.Fatal(err)
		}
		want := func(secret, name string) {
			t.Helper()
			if key, ok := keys.Find(secret); key.Name != name || ok != (name != "") {
				t.Errorf("Find(%q) = %q, %v, want %q", secret, key.Name, ok, name)
			}
		}
		want("007", "support bot")
		want("7", "")
		want("", "")

		save("keys:\n- {name: key-1, key: s3cret}")
		want("007", "support bot")
		want("s3cret", "")
		if !strings.Contains(log.String(), "line 2") || strings.Contains(log.String(), "s3cret") {
			t.Errorf("log = %s", &log)
		}

		save("")
		want("007", "")
		want("second", "key-2")
	})
}

func FuzzKeysFile(f *testing.F) {
	f.Add(goodFile)
	for file := range brokenFiles {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		keys := keySet{}
		if err := keys.addFile([]byte(file)); err != nil && strings.Contains(err.Error(), "s3cret") {
			t.Errorf("the error quotes the file: %v", err)
		}
		if _, ok := keys[hash("")]; ok {
			t.Error("the empty secret is a key")
		}
	})
}
