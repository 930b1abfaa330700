package botauth

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/idna"

	"github.com/okur-reader/okur/internal/domain"
)

// A Form is a way of writing the Signature-Agent header.
type Form string

const (
	// StringForm is the default, because Cloudflare accepts no other.
	StringForm Form = "string"
	// DictionaryForm is the one that the current draft requires.
	DictionaryForm Form = "dictionary"
)

const (
	label             = "sig1"
	signatureLifetime = time.Minute
)

// A Signer signs requests and serves the keys that verify them. It is safe for concurrent use.
type Signer struct {
	keys   []Key
	origin url.URL
	member string // the key of Signature-Agent in the dictionary form
}

// NewSigner returns a Signer that signs with the first key and lists them all.
// publicURL is the https origin that serves the directory; for trying it out,
// http will do on loopback. An empty form means StringForm.
func NewSigner(keys []Key, publicURL string, form Form) (*Signer, error) {
	if len(keys) == 0 {
		return nil, errors.New("signing needs --signing-key")
	}
	origin, err := parseOrigin(publicURL)
	if err != nil {
		return nil, err
	}
	s := &Signer{keys: slices.Clone(keys), origin: origin}
	switch form {
	case "", StringForm:
	case DictionaryForm:
		s.member = label
	default:
		return nil, fmt.Errorf("the form of Signature-Agent must be %s or %s", StringForm, DictionaryForm)
	}
	return s, nil
}

func parseOrigin(publicURL string) (url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(publicURL))
	if err == nil {
		_, err = domain.Parse(u.Host)
	}
	if err != nil || u.Scheme != "https" && (u.Scheme != "http" || !isLoopback(u.Hostname())) {
		return url.URL{}, errors.New("signing needs an https --public-url, such as https://okur.example, from which sites fetch the public key")
	}
	if strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.Fragment != "" || u.User != nil {
		return url.URL{}, errors.New("signing needs a --public-url without a path or a login, because sites look for the key at the root of its host")
	}
	return url.URL{Scheme: u.Scheme, Host: authority(u.Scheme, u.Host)}, nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}

// authority is a host as RFC 9421 2.2.3 signs it: lower case, without the scheme's own port.
func authority(scheme, hostPort string) string {
	port := (&url.URL{Host: hostPort}).Port()
	host := strings.ToLower(strings.TrimSuffix(hostPort, ":"+port))
	if ascii, err := idna.ToASCII(host); err == nil {
		host = ascii
	}
	if port == "" || scheme == "https" && port == "443" || scheme == "http" && port == "80" {
		return host
	}
	return host + ":" + port
}

// Sign sets Signature-Agent, Signature-Input and Signature on req, and its Host
// to the one that was signed. Call it on a clone, just before sending: the
// signature holds for one host and one minute, and whoever has it can replay it.
func (s *Signer) Sign(req *http.Request) {
	var nonce [64]byte
	_, _ = rand.Read(nonce[:]) // it never fails
	now := time.Now()
	req.Host = authority(req.URL.Scheme, cmp.Or(req.Host, req.URL.Host))
	signature := requestSignature{
		authority: req.Host, agent: s.origin.String(), member: s.member, keyID: s.keys[0].ID,
		created: now.Unix(), expires: now.Add(signatureLifetime).Unix(),
		nonce: base64.StdEncoding.EncodeToString(nonce[:]),
	}
	parameters, base := signature.build()
	req.Header.Set("Signature-Agent", s.AgentHeader())
	req.Header.Set("Signature-Input", label+"="+parameters)
	req.Header.Set("Signature", label+"="+byteSequence(s.keys[0].sign(base)))
}

// AgentHeader returns the value of Signature-Agent.
func (s *Signer) AgentHeader() string {
	if s.member != "" {
		return s.member + `="` + s.origin.String() + `"`
	}
	return `"` + s.origin.String() + `"`
}

// KeyIDs returns the IDs of the listed keys. The first one signs.
func (s *Signer) KeyIDs() []string {
	ids := make([]string, len(s.keys))
	for i, key := range s.keys {
		ids[i] = key.ID
	}
	return ids
}

// A requestSignature is everything that goes into the signature of a request.
type requestSignature struct {
	authority, agent, member, keyID, nonce string
	created, expires                       int64
}

// build returns the signature's parameters and the bytes to sign (RFC 9421 2.5).
func (r requestSignature) build() (parameters string, base []byte) {
	component := `"signature-agent"`
	if r.member != "" {
		component += `;key="` + r.member + `"`
	}
	parameters = fmt.Sprintf(`("@authority" %s);created=%d;keyid="%s";alg="ed25519";expires=%d;nonce="%s";tag="web-bot-auth"`,
		component, r.created, r.keyID, r.expires, r.nonce)
	return parameters, fmt.Appendf(nil, "\"@authority\": %s\n%s: \"%s\"\n\"@signature-params\": %s", r.authority, component, r.agent, parameters)
}

// byteSequence writes bytes as a structured header field does (RFC 8941 4.1.8).
func byteSequence(data []byte) string {
	return ":" + base64.StdEncoding.EncodeToString(data) + ":"
}
