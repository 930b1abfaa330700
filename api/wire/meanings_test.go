package wire

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
)

//go:generate go test -run TestTheManualsOutcomesAreTheSpecifications -update
var update = flag.Bool("update", false, "copy the table of outcomes from openapi.yaml to docs/api.md")

func schemas(t *testing.T) openapi3.Schemas {
	t.Helper()
	specification, err := openapi3.NewLoader().LoadFromFile("../../openapi.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return specification.Components.Schemas
}

// The playground looks a value up by its row.
func TestEveryValueOfAnEnumHasItsMeaningInATable(t *testing.T) {
	for name, schema := range schemas(t) {
		for _, value := range schema.Value.Enum {
			if !strings.Contains(schema.Value.Description, fmt.Sprintf("\n| `%s` | ", value)) {
				t.Errorf("the description of %s has no row for %s", name, value)
			}
		}
	}
}

func TestTheManualsOutcomesAreTheSpecifications(t *testing.T) {
	const page = "../../docs/api.md"
	manual, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	table := regexp.MustCompile(`(?m)^\| Outcome \|.*\n(\|.*\n)+`)
	want := table.FindString(schemas(t)["Outcome"].Value.Description)
	if *update {
		if err := os.WriteFile(page, table.ReplaceAllLiteral(manual, []byte(want)), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if want == "" || string(table.Find(manual)) != want {
		t.Error("the table of outcomes in docs/api.md is not that of openapi.yaml; run go generate ./...")
	}
}
