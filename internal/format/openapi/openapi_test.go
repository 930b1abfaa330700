package openapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/format/openapi"
	"github.com/okur-reader/okur/reader/markdown"
)

func read(t *testing.T, description string, wanted ...string) (text, notes string) {
	t.Helper()
	doc, err := openapi.Parse(t.Context(), description)
	if err != nil || doc == nil || !openapi.Is([]byte(description)) {
		t.Fatalf("Parse = %v, %v", doc, err)
	}
	text = markdown.Write(doc.Blocks, markdown.Options{})
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
	return text, strings.Join(doc.Notes, " ")
}

func TestOpenAPI3InYAML(t *testing.T) {
	_, notes := read(t, `
openapi: 3.1.0
info: {title: Marina, version: "2", description: "# Terms\n\n~~~\nleft open"}
security: [{key: []}]
paths:
  /boats/{id}:
    parameters:
      - $ref: "#/components/parameters/Id"
    delete:
      summary: Scrap a **boat**
      parameters: [{name: force, in: query, schema: {type: boolean, default: false}}]
      responses: &done
        204: {description: Gone}
    put:
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Boat"}}}
      responses:
        <<: *done
        409: {$ref: "errors.yaml#/Conflict"}
components:
  parameters:
    Id: {name: id, in: path, required: true, description: The hull number, schema: {type: integer}}
  schemas:
    Named: {properties: {name: {type: [string, "null"]}}}
    Boat:
      required: [name]
      allOf: [{$ref: "#/components/schemas/Named"}]
      properties:
        rig: {type: string, enum: [sloop, ketch]}
        tenders: {type: array, items: {$ref: "#/components/schemas/Boat"}}
    Unused: {type: string, description: A call sign}
`, "# Marina", "### Terms", "left open\n```", "## DELETE /boats/{id}\n\nScrap a **boat**\n\nAuthentication: key",
		"- `force` (boolean, query, default false)\n- `id` (integer, path, required): The hull number",
		"**Request body** (required)\n\n- `application/json` (Boat)\n  - `name` (string or null, required)",
		"`rig` (string, one of \"sloop\", \"ketch\")", "`tenders` (array of Boat)", "- `409` (errors.yaml#/Conflict)\n- `204`: Gone", "### Unused")
	if !strings.Contains(notes, "not followed") {
		t.Errorf("notes %q", notes)
	}
}

func TestSwagger2InJSON(t *testing.T) {
	read(t, `{"definitions": {"Berth": {"properties": {"depth": {"type": "number", "description": "In metres \ud83c\udf0a"}}}},
		"host": "api.example.org", "basePath": "\/v1", "schemes": ["https"], "info": {"title": "Marina"}, "consumes": ["application/json"],
		"paths": {"/berths": {"post": {"parameters": [{"in": "body", "name": "b", "schema": {"$ref": "#/definitions/Berth"}}, {"in": "header", "name": "X-Quay", "type": "string"}],
		"responses": {"200": {"description": "Made", "headers": {"Location": {"type": "string"}}}}}}}, "swagger": "2.0"}`,
		"`https://api.example.org/v1`", "## POST /berths", "`X-Quay` (string, header)", "`application/json` (Berth)\n  - `depth` (number): In metres 🌊", "  - `Location` (string, header)")
}

func TestOtherFilesAreNoDescriptions(t *testing.T) {
	for _, text := range []string{`{"dependencies": {"swagger": "2.0"}, "info": {}}`, "swagger:\n  enabled: true\ninfo: x", `{"openapi": "3.0.0", "info": {`, "openapi: [\ninfo", ""} {
		if doc, err := openapi.Parse(t.Context(), text); doc != nil || err != nil {
			t.Errorf("Parse(%q) = %v, %v", text, doc, err)
		}
	}
}

func TestReferencesDoNotMultiplyTheOutput(t *testing.T) {
	const start = "openapi: 3.0.0\ninfo: {title: T}\ncomponents:\n schemas:\n  s0: &s0 {type: string, description: Innermost}\n"
	const end = "paths: {/a: {get: {responses: {200: {schema: {$ref: '#/components/schemas/s40'}}}}}}"
	var references, aliases string
	for i := range 40 {
		references += fmt.Sprintf("  s%d: {properties: {a: {$ref: '#/components/schemas/s%d'}, b: {$ref: '#/components/schemas/s%[2]d'}}}\n", i+1, i)
		aliases += fmt.Sprintf("  s%d: &s%[1]d {properties: {a: *s%d, b: *s%[2]d}}\n", i+1, i)
	}
	if text, notes := read(t, start+references+end, "Innermost"); len(text) > 10_000 || notes != "" {
		t.Errorf("%d bytes, notes %q", len(text), notes)
	}
	if text, notes := read(t, start+aliases+end); len(text) > 1<<20 || !strings.Contains(notes, "cut short") {
		t.Errorf("%d bytes, notes %q", len(text), notes)
	}
}
