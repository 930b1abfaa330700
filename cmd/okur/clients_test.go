package main

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
)

const (
	clientsProject = "cmd/okur/testdata/clients"
	integrations   = "docs/integrations.md"
	manualOrigin   = "http://localhost:8080"
	demoFact       = "80 °C"
)

// runIn runs a program that must succeed, and returns what it printed.
func runIn(t *testing.T, dir, program string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Dir = dir
	command.Env = append(os.Environ(), "no_proxy=*", "npm_config_offline=true", "npm_config_update_notifier=false", "GOPROXY=off")
	printed, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, printed)
	}
	return string(printed)
}

// runScript runs a TypeScript file of the clients' project.
func runScript(t *testing.T, arguments ...string) {
	t.Helper()
	runIn(t, testenv.NodeProject(t, clientsProject), "node", append([]string{"--import=tsx"}, arguments...)...)
}

func startKeyedDemo(t *testing.T) *server {
	t.Helper()
	return startListening(t, "demo", "--chrome=off", "--api-keys=KEY")
}

// snippets returns the code blocks of one language under a heading of a manual
// page, pointed at origin.
func snippets(t *testing.T, page, heading, language, origin string) (blocks []string) {
	t.Helper()
	_, section, _ := strings.Cut(readDoc(t, page), "# "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, strings.ReplaceAll(match[1], manualOrigin, origin))
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no %s under %q", page, language, heading)
	}
	return blocks
}

// newProject returns a folder of ES modules that holds files.
func newProject(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := filepath.Dir(writeFile(t, "package.json", `{"type": "module"}`))
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// compileAndRun checks the types of the examples in dir, and wants each to print the demo's fact.
func compileAndRun(t *testing.T, dir, toolsProject string, options ...string) {
	t.Helper()
	examples, _ := filepath.Glob(filepath.Join(dir, "*.ts"))
	compiler := filepath.Join(toolsProject, "node_modules", ".bin", "tsc")
	runIn(t, dir, compiler, slices.Concat([]string{"--strict", "--module", "nodenext"}, options, examples)...)
	for _, example := range examples {
		wantIn(t, runIn(t, dir, "node", strings.TrimSuffix(example, ".ts")+".js"), demoFact)
	}
}

// postJSON returns the body of a 200.
func postJSON(t testing.TB, address, key string, fields any) string {
	t.Helper()
	body, _ := json.Marshal(fields)
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address, strings.NewReader(string(body)))
	if err != nil {
		t.Fatal(err)
	}
	req.Header = http.Header{"Authorization": {"Bearer " + key}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	answer, _ := io.ReadAll(resp.Body)
	if resp.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s: %s", address, resp.Status, answer)
	}
	return string(answer)
}

func TestEverySnippetOfTheIntegrationsPageHasATest(t *testing.T) {
	tested := "MCP sh json sh Tavily's ts python Firecrawl ts python LangChain ts python Open ini curl sh Go go TypeScript ts Python python Playground"
	var found []string
	for _, match := range regexp.MustCompile("(?m)^(?:## |```)(\\S+)").FindAllStringSubmatch(readDoc(t, integrations), -1) {
		found = append(found, match[1])
	}
	if got := strings.Join(found, " "); got != tested {
		t.Errorf("the page has %q, and the tests cover %q", got, tested)
	}
}

func TestTavilysSDKAndLangChainWork(t *testing.T) {
	runScript(t, "tavily.ts", startKeyedDemo(t).url)
}

func TestTheTavilyAndLangChainSnippetsRun(t *testing.T) {
	clients, demo := testenv.NodeProject(t, clientsProject), startKeyedDemo(t)
	dir := newProject(t, map[string]string{
		"tavily.ts":    snippets(t, integrations, "Tavily's SDKs", "ts", demo.url)[0],
		"langchain.ts": snippets(t, integrations, "LangChain", "ts", demo.url)[0],
	})
	if err := os.Symlink(filepath.Join(clients, "node_modules"), filepath.Join(dir, "node_modules")); err != nil {
		t.Fatal(err)
	}
	compileAndRun(t, dir, clients, "--skipLibCheck")
}

func TestOpenWebUIsSettingsSearchAndLoad(t *testing.T) {
	settings := map[string]string{}
	for line := range strings.FieldsSeq(snippets(t, integrations, "Open WebUI", "ini", startKeyedDemo(t).url)[0]) {
		name, value, _ := strings.Cut(line, "=")
		settings[name] = value
	}
	if settings["WEB_SEARCH_ENGINE"] != "external" || settings["WEB_LOADER_ENGINE"] != "external" {
		t.Errorf("both engines must be external: %v", settings)
	}
	hits := parseJSON[[]map[string]string](t, postJSON(t, settings["EXTERNAL_WEB_SEARCH_URL"], settings["EXTERNAL_WEB_SEARCH_API_KEY"],
		map[string]any{"query": "green tea water", "count": 2}))
	if len(hits) != 2 || hits[0]["title"] == "" || hits[0]["snippet"] == "" {
		t.Fatalf("hits = %v", hits)
	}
	batch := append([]string{hits[0]["link"]}, slices.Repeat([]string{"http://kettle.test/private"}, 19)...)
	documents := parseJSON[[]struct {
		Content  string `json:"page_content"`
		Metadata map[string]string
	}](t, postJSON(t, settings["EXTERNAL_WEB_LOADER_URL"], settings["EXTERNAL_WEB_LOADER_API_KEY"], map[string]any{"urls": batch}))
	if len(documents) != len(batch) {
		t.Fatalf("%d documents for %d URLs", len(documents), len(batch))
	}
	for i, want := range map[int]string{0: demoFact, 9: "robots.txt", 10: "at most 10"} {
		if wantIn(t, documents[i].Content, want); documents[i].Metadata["source"] != batch[i] {
			t.Errorf("document %d has the source %q", i, documents[i].Metadata["source"])
		}
	}
}

func TestTheCurlSnippetRuns(t *testing.T) {
	testenv.Program(t, "curl")
	wantIn(t, runIn(t, t.TempDir(), "sh", "-c", snippets(t, integrations, "curl", "sh", startKeyedDemo(t).url)[0]), demoFact, "Cite: ")
}

func TestTheGoSnippetRuns(t *testing.T) {
	program := writeFile(t, "main.go", snippets(t, integrations, "Go", "go", startKeyedDemo(t).url)[0])
	wantIn(t, runIn(t, testenv.Root(), testenv.Program(t, "go"), "run", program), demoFact)
}

func TestTheTypeScriptClientWorksFromItsTarball(t *testing.T) {
	source, demo := testenv.NodeProject(t, "api/typescript"), startKeyedDemo(t)
	dir := newProject(t, map[string]string{
		"manual.ts": snippets(t, integrations, "TypeScript", "ts", demo.url)[0],
		"readme.ts": snippets(t, "api/typescript/README.md", "okur-client", "ts", demo.url)[0] + `
			if (!page.data?.startsWith("# Brewing green tea")) throw new Error("the one-page route failed");
			// @ts-expect-error The types know the API's values.
			const refused = await okur.POST("/extract", { body: { urls: "http://kettle.test/", scope: "all" } });
			if (!refused.error?.detail.error.startsWith("scope must be")) throw new Error("the error is lost");`,
	})
	runIn(t, source, "npm", "pack", "--pack-destination", dir) // which builds it first
	// Its dependencies are packed from where npm ci put them, so that nothing is downloaded.
	runIn(t, source, "npm", "pack", "--pack-destination", dir, "--ignore-scripts", "./node_modules/openapi-fetch", "./node_modules/openapi-typescript-helpers")
	tarballs, _ := filepath.Glob(filepath.Join(dir, "*.tgz"))
	runIn(t, dir, "npm", append([]string{"install", "--no-audit", "--cache", t.TempDir()}, tarballs...)...)
	compileAndRun(t, dir, source)
}
