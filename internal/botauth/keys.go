// Package botauth lets a site check that a request comes from this Okur: by its
// signature (Web Bot Auth, on RFC 9421), by its address range, or by reverse DNS.
package botauth

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

const pemType = "PRIVATE KEY"

// A Key is an Ed25519 signing key.
type Key struct {
	ID string // the RFC 7638 thumbprint of its public half

	x    string // the public half, as a JWK holds it
	sign func(message []byte) []byte
}

// The private half lives in a closure, where no log line or encoder can reach it.
func newKey(private ed25519.PrivateKey) Key {
	key := publicKey(private.Public().(ed25519.PublicKey))
	key.sign = func(message []byte) []byte { return ed25519.Sign(private, message) }
	return key
}

func publicKey(public ed25519.PublicKey) Key {
	x := base64.RawURLEncoding.EncodeToString(public)
	thumbprint := sha256.Sum256([]byte(`{"crv":"Ed25519","kty":"OKP","x":"` + x + `"}`))
	return Key{ID: base64.RawURLEncoding.EncodeToString(thumbprint[:]), x: x}
}

// GenerateKey writes a new key to path as PKCS#8 PEM that only its owner can
// read. It never overwrites a file.
func GenerateKey(path string) (Key, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return Key{}, err
	}
	der, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		return Key{}, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return Key{}, fmt.Errorf("%s exists and was left as it is; name a new file", path)
	}
	if err != nil {
		return Key{}, err
	}
	if err := errors.Join(pem.Encode(file, &pem.Block{Type: pemType, Bytes: der}), file.Sync(), file.Close()); err != nil {
		return Key{}, errors.Join(err, os.Remove(path))
	}
	return newKey(private), nil
}

// LoadKeys returns the keys in the files, in order and once each. A file may hold several.
func LoadKeys(paths ...string) ([]Key, error) {
	var keys []Key
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("signing key: %w", err)
		}
		found, err := parseKeys(data)
		if err != nil {
			return nil, fmt.Errorf("signing key %s: %w; make one with okur keygen", path, err)
		}
		for _, key := range found {
			if !slices.ContainsFunc(keys, func(other Key) bool { return other.ID == key.ID }) {
				keys = append(keys, key)
			}
		}
	}
	return keys, nil
}

func parseKeys(data []byte) ([]Key, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var keys []Key
	for block, rest := pem.Decode(data); block != nil; block, rest = pem.Decode(rest) {
		if block.Type != pemType {
			return nil, fmt.Errorf("it holds a PEM block of type %.30q, not an unencrypted PKCS#8 %s", block.Type, pemType)
		}
		parsed, err := x509.ParsePKCS8PrivateKey(block.Bytes)
		private, ok := parsed.(ed25519.PrivateKey)
		if err != nil || !ok {
			return nil, errors.New("it is not an Ed25519 key")
		}
		keys = append(keys, newKey(private))
	}
	// pem.Decode skips a damaged block, which would make the next key the one that signs.
	if len(keys) == 0 || len(keys) != bytes.Count(data, []byte("-----BEGIN")) {
		return nil, errors.New("it is not PEM, or it is damaged")
	}
	return keys, nil
}
