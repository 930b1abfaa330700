package botauth_test

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/yaronf/httpsign"

	"github.com/okur-reader/okur/internal/botauth"
)

const agent = "https://okur.example"

func newKey(t testing.TB) (botauth.Key, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "key.pem")
	key, err := botauth.GenerateKey(path)
	if err != nil {
		t.Fatal(err)
	}
	return key, path
}

// newSigner has two keys, as during a rotation.
func newSigner(t testing.TB, form botauth.Form) *botauth.Signer {
	t.Helper()
	_, first := newKey(t)
	_, second := newKey(t)
	keys, err := botauth.LoadKeys(first, second)
	if err != nil {
		t.Fatal(err)
	}
	signer, err := botauth.NewSigner(keys, agent, form)
	if err != nil {
		t.Fatal(err)
	}
	return signer
}

func directory(signer *botauth.Signer, host string) (*httptest.ResponseRecorder, *http.Request) {
	req := httptest.NewRequest(http.MethodGet, host+botauth.DirectoryPath, nil)
	answer := httptest.NewRecorder()
	signer.Directory().ServeHTTP(answer, req)
	return answer, req
}

// verifier is what a site would build: another library, with a key from the directory.
func verifier(t *testing.T, signer *botauth.Signer, index int, tag string, fields *httpsign.Fields) httpsign.Verifier {
	t.Helper()
	answer, _ := directory(signer, agent)
	var listed struct{ Keys []map[string]string }
	if err := json.Unmarshal(answer.Body.Bytes(), &listed); err != nil || len(listed.Keys) != 2 || listed.Keys[index]["d"] != "" {
		t.Fatalf("want two public keys in %s: %v", answer.Body, err)
	}
	public, _ := base64.RawURLEncoding.DecodeString(listed.Keys[index]["x"])
	config := httpsign.NewVerifyConfig().SetKeyID(listed.Keys[index]["kid"]).SetAllowedTags([]string{tag})
	v, err := httpsign.NewEd25519Verifier(public, config, *fields)
	if err != nil {
		t.Fatal(err)
	}
	return *v
}

func TestASiteCanVerifyASignedRequest(t *testing.T) {
	for form, fields := range map[botauth.Form]*httpsign.Fields{
		botauth.StringForm:     httpsign.NewFields().AddHeaders("@authority", "signature-agent"),
		botauth.DictionaryForm: httpsign.NewFields().AddHeader("@authority").AddDictHeader("signature-agent", "sig1"),
	} {
		signer := newSigner(t, form)
		first, second := verifier(t, signer, 0, "web-bot-auth", fields), verifier(t, signer, 1, "web-bot-auth", fields)
		site := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if err := httpsign.VerifyRequest("sig1", first, r); err != nil {
				t.Errorf("%s form: %v", form, err)
			}
			if httpsign.VerifyRequest("sig1", second, r) == nil {
				t.Errorf("%s form: the second key signed", form)
			}
			r.Host, r.URL.Host = "other.example", "other.example"
			if httpsign.VerifyRequest("sig1", first, r) == nil {
				t.Errorf("%s form: the signature holds for another host", form)
			}
			w.WriteHeader(http.StatusNoContent)
		}))
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, site.URL+"/a", nil)
		signer.Sign(req)
		resp, err := site.Client().Do(req)
		if err != nil {
			t.Fatal(err)
		}
		_ = resp.Body.Close()
		site.Close()
	}
}

func TestSignSendsTheHostThatItSignedAndAFreshNonce(t *testing.T) {
	signer := newSigner(t, "")
	seen := map[string]bool{}
	for address, want := range map[string]string{
		"https://EXAMPLE.com:443/": "example.com", "http://example.com:80/": "example.com", "http://example.com:443/": "example.com:443",
		"https://Örnek.test:8443/": "xn--rnek-4qa.test:8443", "https://[2001:DB8::1]:443/": "[2001:db8::1]", "https://a_b.test/": "a_b.test",
	} {
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
		signer.Sign(req)
		input := req.Header.Get("Signature-Input")
		if req.Host != want || seen[input] {
			t.Errorf("%s: host %s, want %s; repeated nonce: %t", address, req.Host, want, seen[input])
		}
		seen[input] = true
	}
}

func TestEveryKeySignsTheDirectoryForOurHostOnly(t *testing.T) {
	signer := newSigner(t, "")
	fields := httpsign.NewFields().AddHeaderExt("@authority", false, false, true, false).AddHeader("content-digest")
	for host, want := range map[string]bool{agent: true, "https://other.example": false} {
		for i := range 2 {
			answer, req := directory(signer, host)
			resp := answer.Result()
			if err := httpsign.ValidateContentDigestHeader(resp.Header.Values("Content-Digest"), &resp.Body, []string{"sha-256"}); err != nil {
				t.Error(err)
			}
			err := httpsign.VerifyResponse("binding"+strconv.Itoa(i), verifier(t, signer, i, "http-message-signatures-directory", fields), resp, req)
			if (err == nil) != want {
				t.Errorf("key %d asked as %s: %v, want verified = %t", i, host, err, want)
			}
		}
	}
}

func TestPublicURL(t *testing.T) {
	key, _ := newKey(t)
	for typed, want := range map[string]string{
		"HTTPS://Okur.Example:443/":   `"https://okur.example"`,
		"https://örnek.test:8443":     `"https://xn--rnek-4qa.test:8443"`,
		"http://127.0.0.1:8080":       `"http://127.0.0.1:8080"`,
		"http://localhost":            `"http://localhost"`,
		"http://[::1]:80":             `"http://[::1]"`,
		"http://okur.example":         "an https --public-url",
		"":                            "an https --public-url",
		`https://a"b.example`:         "an https --public-url",
		"https://okur.example/reader": "without a path",
		"https://u:p@okur.example":    "or a login",
	} {
		signer, err := botauth.NewSigner([]botauth.Key{key}, typed, "")
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && signer.AgentHeader() != want {
			t.Errorf("%q: %+v, %v, want %s", typed, signer, err, want)
		}
	}
}

func BenchmarkSign(b *testing.B) {
	signer := newSigner(b, "")
	req := httptest.NewRequest(http.MethodGet, "https://example.com/a", nil)
	for b.Loop() {
		signer.Sign(req)
	}
}
