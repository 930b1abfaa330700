package botauth

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/testenv"
)

type vector struct {
	Name, Origin, URL, Member, Label, Nonce, Body string
	AgentURL                                      string `json:"agent_url"`
	Created, Expires                              int64
	Base                                          string `json:"signature_base"`
	Headers                                       map[string]string
}

// Only the public key is published, so each vector's signature is verified over the bytes that Okur would sign.
func (v vector) check(t *testing.T, public ed25519.PublicKey, parameters string, base []byte) {
	t.Helper()
	if string(base) != v.Base || v.Label+"="+parameters != v.Headers["Signature-Input"] {
		t.Errorf("%s: would sign\n%s\nwant\n%s", v.Name, base, v.Base)
	}
	signature, err := base64.StdEncoding.DecodeString(strings.Split(v.Headers["Signature"], ":")[1])
	if err != nil || !ed25519.Verify(public, base, signature) {
		t.Errorf("%s: the signature does not verify", v.Name)
	}
}

func TestVectors(t *testing.T) {
	data, err := os.ReadFile(testenv.Shared(t, "specs/botauth-vectors.json"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct {
		Key                   struct{ X string } `json:"test_key"`
		KeyID                 string
		Requests, Directories []vector
	}
	if err := json.Unmarshal(data, &file); err != nil || len(file.Requests) != 7 || len(file.Directories) != 2 {
		t.Fatalf("want 7 requests and 2 directories: %v", err)
	}
	public, _ := base64.RawURLEncoding.DecodeString(file.Key.X)
	key := publicKey(public)
	if key.ID != file.KeyID {
		t.Errorf("key ID = %s, want %s", key.ID, file.KeyID)
	}
	for _, v := range file.Requests {
		u, _ := url.Parse(v.URL)
		parameters, base := requestSignature{authority(u.Scheme, u.Host), v.AgentURL, v.Member, key.ID, v.Nonce, v.Created, v.Expires}.build()
		v.check(t, public, parameters, base)
	}
	for _, v := range file.Directories {
		body := directoryBody([]Key{key})
		if string(body) != v.Body || contentDigest(body) != v.Headers["Content-Digest"] {
			t.Errorf("%s: body %s with digest %s", v.Name, body, contentDigest(body))
		}
		// The draft's own vector leaves out alg, which Okur always sends.
		if v.Origin == "okur" {
			parameters, base := binding("signature-agent.test", contentDigest(body), key.ID, time.Unix(v.Created, 0))
			v.check(t, public, parameters, base)
		}
	}
}
