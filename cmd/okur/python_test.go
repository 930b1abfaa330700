package main

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/internal/testsite"
)

const (
	pythonTests  = "cmd/okur/testdata/python"
	pythonClient = "api/python"
)

// usePython returns the interpreter, set to reach loopback only and to import from folders.
func usePython(t *testing.T, folders ...string) string {
	t.Helper()
	python := testenv.Python(t)
	for name, value := range map[string]string{
		"PYTHONPATH":                     strings.Join(append(folders, filepath.Join(testenv.Root(), pythonTests)), string(os.PathListSeparator)),
		"PYTHONUTF8":                     "1",
		"PYTHONDONTWRITEBYTECODE":        "", // the packages are installed uncompiled
		"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
		"LANGSMITH_TRACING":              "false",
		"LANGCHAIN_TRACING_V2":           "false",
		"OTEL_SDK_DISABLED":              "true",
		"OKUR_KEY":                       "",
	} {
		t.Setenv(name, value)
	}
	return python
}

func TestPythonClientsReadAndSearch(t *testing.T) {
	python := usePython(t, filepath.Join(testenv.Root(), pythonClient, "src"))
	site, withoutJSON := startTeaSite(t), testsite.New(t, testsite.Pages{"/search": {Status: http.StatusForbidden}})
	keys := writeFile(t, "keys.yaml", "keys: [{name: small, key: one-page-a-day, daily_pages: 1}]")
	t.Setenv("DEMO_URL", startKeyedDemo(t).url)
	t.Setenv("SITE_URL", site.URL)
	t.Setenv("SERVER_URL", startServer(t, "--chrome=off", "--api-keys=KEY", "--searxng-url", site.URL).url)
	t.Setenv("BROKEN_URL", startServer(t, "--chrome=off", "--api-keys=KEY", "--keys-file", keys, "--searxng-url", withoutJSON.URL).url)
	t.Setenv("PROGRAM", okurCommand(t).Path)
	t.Setenv(asOkur, "1")
	t.Log(runIn(t, filepath.Join(testenv.Root(), pythonTests), python, "-m", "pytest", "-q", "-s", "-p", "no:cacheprovider", "--tb=short", "--disable-warnings"))
}

func TestThePythonSnippetsOfOthersSDKsRun(t *testing.T) {
	python, demo := usePython(t), startKeyedDemo(t)
	for _, heading := range []string{"Tavily's SDKs", "Firecrawl", "LangChain"} {
		wantIn(t, runIn(t, t.TempDir(), python, "-c", snippets(t, integrations, heading, "python", demo.url)[0]), demoFact)
	}
}

func TestThePythonClientInstallsFromACloneAndFromAGitURL(t *testing.T) {
	python, git, clone, demo := usePython(t), testenv.Program(t, "git"), t.TempDir(), startKeyedDemo(t)
	if err := os.CopyFS(filepath.Join(clone, pythonClient), os.DirFS(filepath.Join(testenv.Root(), pythonClient))); err != nil {
		t.Fatal(err)
	}
	runIn(t, clone, git, "init", "-q")
	runIn(t, clone, git, "add", ".")
	runIn(t, clone, git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false", "commit", "-qm", "Test")
	examples := slices.Concat(snippets(t, integrations, "Python", "python", demo.url), snippets(t, pythonClient+"/README.md", "okur-client", "python", demo.url))

	for _, source := range []string{"./" + pythonClient, "git+file://" + clone + "#subdirectory=" + pythonClient} {
		target := t.TempDir()
		// Its build backend and dependencies are in the environment, so that nothing is downloaded.
		runIn(t, clone, python, "-m", "pip", "install", "--no-index", "--no-cache-dir", "--no-build-isolation", "--no-deps", "--target", target, source)
		usePython(t, target)
		for _, example := range examples {
			wantIn(t, runIn(t, t.TempDir(), python, "-W", "error", "-c", example), demoFact)
		}
	}
	// mypy fails on a package without py.typed, and on an ignore that hides nothing.
	runIn(t, t.TempDir(), python, "-m", "mypy", "--strict", "-c", strings.Join(examples, "\n")+`
okur.extract("http://kettle.test/", scope="all")  # type: ignore[arg-type]
okur.search("tea", max_result=1)  # type: ignore[call-arg]
okur.search("tea")["results"][0]["raw_content"].strip()  # type: ignore[union-attr]`)
}
