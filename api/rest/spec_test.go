package rest

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/okur-reader/okur/api/service"
)

var spec = sync.OnceValue(func() *openapi3.T {
	doc, err := openapi3.NewLoader().LoadFromData(specification)
	if err != nil {
		panic(err)
	}
	return doc
})

// checkAgainstSpec holds a JSON answer of a documented route to its schema.
func checkAgainstSpec(t testing.TB, method, target string, r reply) {
	t.Helper()
	path, _, _ := strings.Cut(target, "?")
	if _, isPage := pageTarget(target); isPage {
		path = "/{url}"
	}
	item := spec().Paths.Value(path)
	if item == nil || item.GetOperation(method) == nil || r.header.Get("Content-Type") != "application/json" {
		return
	}
	responses := item.GetOperation(method).Responses
	response := responses.Status(r.status)
	if response == nil {
		response = responses.Default()
	}
	if response == nil {
		return
	}
	var body any
	_ = json.Unmarshal([]byte(r.body), &body)
	if err := response.Value.Content.Get("application/json").Schema.Value.VisitJSON(body); err != nil {
		t.Errorf("%s %s breaks the specification: %.400v", method, path, err)
	}
}

func TestTheServedSpecificationIsTheValidOneAtTheTop(t *testing.T) {
	source, err := os.ReadFile("../../openapi.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if got := start(t).call(http.MethodGet, "/openapi.yaml", "", nil); got.body != string(source) {
		t.Error("the served specification differs from openapi.yaml; run go generate ./...")
	}
	if err := spec().Validate(t.Context()); err != nil {
		t.Error(err)
	}
}

func properties(schema *openapi3.Schema) map[string]*openapi3.Schema {
	all := map[string]*openapi3.Schema{}
	for name, property := range schema.Properties {
		all[name] = property.Value
	}
	for _, part := range schema.AllOf {
		maps.Copy(all, properties(part.Value))
	}
	return all
}

func TestEveryFieldIsDescribedAndEveryOperationHasAnExample(t *testing.T) {
	for name, schema := range spec().Components.Schemas {
		for field, property := range properties(schema.Value) {
			if property.Description == "" {
				t.Errorf("%s.%s has no description", name, field)
			}
		}
	}
	for path, item := range spec().Paths.Map() {
		for method, operation := range item.Operations() {
			for _, parameter := range operation.Parameters {
				if parameter.Value.Description == "" {
					t.Errorf("%s %s: %s has no description", method, path, parameter.Value.Name)
				}
			}
			examples := 0
			for _, media := range operation.Responses.Status(http.StatusOK).Value.Content {
				if media.Example != nil {
					examples++
				}
			}
			if examples == 0 {
				t.Errorf("%s %s has no example", method, path)
			}
		}
	}
}

func TestTheSpecificationStatesTheServicesDefaultsAndLimits(t *testing.T) {
	extract := properties(spec().Components.Schemas["ExtractRequest"].Value)
	search := properties(spec().Components.Schemas["SearchRequest"].Value)
	for name, pair := range map[string][2]any{
		"urls":                      {*extract["urls"].OneOf[1].Value.MaxItems, service.MaxPages},
		"extract timeout":           {extract["timeout"].Default, service.DefaultExtractTimeout.Seconds()},
		"search timeout":            {search["timeout"].Default, service.DefaultSearchTimeout.Seconds()},
		"chunks_per_source":         {extract["chunks_per_source"].Default, service.DefaultChunks},
		"chunks_per_source maximum": {*extract["chunks_per_source"].Max, service.MaxChunks},
		"max_results":               {search["max_results"].Default, service.DefaultResults},
		"max_results maximum":       {*search["max_results"].Max, service.MaxResults},
		"read_pages":                {search["read_pages"].Default, service.DefaultReadPages},
		"read_pages maximum":        {*search["read_pages"].Max, service.MaxPages},
	} {
		if fmt.Sprint(pair[0]) != fmt.Sprint(pair[1]) {
			t.Errorf("%s is %v in the specification and %v in the service", name, pair[0], pair[1])
		}
	}
}

func TestTheSpecificationListsEveryOutcome(t *testing.T) {
	source, err := os.ReadFile("../../reader/outcome.go")
	if err != nil {
		t.Fatal(err)
	}
	var declared []any
	for _, match := range regexp.MustCompile(`Outcome = "(\w+)"`).FindAllStringSubmatch(string(source), -1) {
		declared = append(declared, match[1])
	}
	if listed := spec().Components.Schemas["Outcome"].Value.Enum; !slices.Equal(listed, declared) {
		t.Errorf("the specification lists %v, and the reader has %v", listed, declared)
	}
}

func TestGetTakesEveryFieldOfPost(t *testing.T) {
	for _, path := range []string{"/extract", "/search"} {
		item := spec().Paths.Value(path)
		for field := range properties(item.Post.RequestBody.Value.Content.Get("application/json").Schema.Value) {
			if item.Get.Parameters.GetByInAndName("query", field) == nil && field != "urls" && field != "include_answer" {
				t.Errorf("GET %s lacks %s", path, field)
			}
		}
	}
}
