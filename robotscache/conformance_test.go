package robotscache_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/robotscache"
)

// The cases come from Google's robots.txt specification test. Where Google
// departs from RFC 9309, rfc_allowed has the RFC's answer.
func TestSpecificationCases(t *testing.T) {
	file, err := os.Open(testenv.Shared(t, "specs/robots-cases.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	count := 0
	for lines := json.NewDecoder(file); lines.More(); count++ {
		var c struct {
			ID, Agent, URL string
			Robots         []byte `json:"robots_b64"`
			Allowed        bool
			RFCAllowed     *bool `json:"rfc_allowed"`
		}
		if err := lines.Decode(&c); err != nil {
			t.Fatal(err)
		}
		if c.RFCAllowed != nil {
			c.Allowed = *c.RFCAllowed
		}
		if got := robotscache.Parse(c.Robots, c.Agent).Decide(mustURL(t, c.URL)); got.Allowed != c.Allowed {
			t.Errorf("%s: %q for %q: %+v, want allowed = %t", c.ID, c.URL, c.Agent, got, c.Allowed)
		}
	}
	if count != 400 {
		t.Errorf("ran %d cases, want 400", count)
	}
}
