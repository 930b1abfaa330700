package botauth

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// DirectoryPath is where sites look for the keys, on the public URL's host.
const DirectoryPath = "/.well-known/http-message-signatures-directory"

// A directory's signatures must outlast the day for which it may be cached.
const bindingLifetime = 7 * 24 * time.Hour

// Directory returns the handler for DirectoryPath. Its answer must reach the
// client byte for byte, so keep compression off the route.
func (s *Signer) Directory() http.Handler {
	body := directoryBody(s.keys)
	digest := contentDigest(body)
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		now := time.Now()
		// Cloudflare ignores a key that has not signed the directory itself.
		var inputs, signatures []string
		for i, key := range s.keys {
			// Signing the request's Host instead would give anyone a proof for a domain of theirs.
			parameters, base := binding(s.origin.Host, digest, key.ID, now)
			name := "binding" + strconv.Itoa(i) + "="
			inputs = append(inputs, name+parameters)
			signatures = append(signatures, name+byteSequence(key.sign(base)))
		}
		header := w.Header()
		header.Set("Content-Type", "application/http-message-signatures-directory+json")
		header.Set("Cache-Control", "max-age=86400")
		header.Set("Content-Digest", digest)
		header.Set("Signature-Input", strings.Join(inputs, ", "))
		header.Set("Signature", strings.Join(signatures, ", "))
		_, _ = w.Write(body)
	})
}

func directoryBody(keys []Key) []byte {
	entries := make([]string, len(keys))
	for i, key := range keys {
		entries[i] = `{"kty":"OKP","crv":"Ed25519","kid":"` + key.ID + `","x":"` + key.x + `","use":"sig"}`
	}
	return []byte(`{"keys":[` + strings.Join(entries, ",") + `]}`)
}

func contentDigest(body []byte) string {
	sum := sha256.Sum256(body)
	return "sha-256=" + byteSequence(sum[:])
}

// binding returns the parameters and the bytes of the signature that ties a key to a host.
func binding(host, digest, keyID string, now time.Time) (parameters string, base []byte) {
	parameters = fmt.Sprintf(`("@authority";req "content-digest");created=%d;expires=%d;keyid="%s";alg="ed25519";tag="http-message-signatures-directory"`,
		now.Unix(), now.Add(bindingLifetime).Unix(), keyID)
	return parameters, fmt.Appendf(nil, "\"@authority\";req: %s\n\"content-digest\": %s\n\"@signature-params\": %s", host, digest, parameters)
}
