package metrics

import (
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAKeysNameStaysInsideItsLabel(t *testing.T) {
	m := New()
	m.Read("a\"} 9\n, b=\\", "ok")
	answer := httptest.NewRecorder()
	m.ServeHTTP(answer, nil)
	if want := `okur_key_pages_total{key="a\"} 9\n, b=\\"} 1` + "\n"; !strings.Contains(answer.Body.String(), want) {
		t.Errorf("%s is missing from:\n%s", want, answer.Body)
	}
}
