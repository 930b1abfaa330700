package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/internal/testenv"
)

func readDoc(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testenv.Root(), name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// matches returns the first group of each match, sorted and once each.
func matches(pattern, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestTheManualListsEveryCommandAndServerFlag(t *testing.T) {
	var commands, flags []string
	for _, command := range newParser().Model.Children {
		commands = append(commands, command.Name)
		for _, flag := range command.Flags {
			if command.Name == "serve" {
				flags = append(flags, flag.Name)
			}
			if want := "OKUR_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_")); !slices.Contains(flag.Envs, want) {
				t.Errorf("--%s is not also %s", flag.Name, want)
			}
		}
	}
	manual := readDoc(t, "docs/configuration.md")
	for pattern, want := range map[string][]string{"(?m)^\\| `okur (\\w+)": commands, "(?m)^\\| `--([a-z-]+)`": flags} {
		if got := matches(pattern, manual); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("the manual lists %v, and okur has %v", got, want)
		}
	}
}

func TestTheManualListsEveryOutcome(t *testing.T) {
	_, section, _ := strings.Cut(readDoc(t, "docs/api.md"), "## Outcomes")
	listed, declared := matches("(?m)^\\| `(\\w+)`", section), matches(`Outcome = "(\w+)"`, readDoc(t, "reader/outcome.go"))
	if !slices.Equal(listed, declared) || !wire.Outcome(listed[0]).Valid() {
		t.Errorf("the manual lists %v, and the reader has %v", listed, declared)
	}
}

func TestTheManualsGoExampleIsTheCompiledOne(t *testing.T) {
	_, shown, _ := strings.Cut(readDoc(t, "docs/library.md"), "```go\n")
	shown, _, _ = strings.Cut(shown, "```")
	wantIn(t, strings.ReplaceAll(readDoc(t, "reader/example_test.go"), "\n\t", "\n"), shown, "ExampleReader_Read")
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(testenv.Root(), "README.md")) {
		name, _ := filepath.Rel(testenv.Root(), page)
		prose := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(readDoc(t, name), "")
		for _, link := range matches(`\]\(([^):#]+)[#)]`, prose) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link)); err != nil {
				t.Errorf("%s links to %s, which is missing", name, link)
			}
		}
	}
}

func TestTheManualsCurlLinesWorkOnTheDemo(t *testing.T) {
	testenv.Program(t, "curl")
	demo := startListening(t, "demo", "--chrome=off")
	readme := readDoc(t, "README.md")
	for _, line := range matches(`(?m)^(curl .*localhost:8080.*)$`, readme+readDoc(t, "docs/api.md")) {
		command := strings.Replace(strings.Replace(line, "localhost:8080", demo.url, 1), "curl", "curl --silent --fail --noproxy '*'", 1)
		answer, err := exec.Command("sh", "-c", command).Output()
		if wantIn(t, string(answer), "80 °C"); err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
	_, page := demo.get(t, "/http://kettle.test/")
	opening, _, _ := strings.Cut(page, "\n## ")
	wantIn(t, readme, opening)
}
