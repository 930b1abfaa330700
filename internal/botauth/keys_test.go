package botauth_test

import (
	"crypto/ecdh"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/okur-reader/okur/internal/botauth"
)

func TestGenerateKeyIsPrivateAndNeverOverwrites(t *testing.T) {
	key, path := newKey(t)
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("file = %v, %v, want mode 0600", info, err)
	}
	if _, err := botauth.GenerateKey(path); err == nil || !strings.Contains(err.Error(), "exists") {
		t.Errorf("a second GenerateKey: %v, want a refusal", err)
	}
	if keys, err := botauth.LoadKeys(path); err != nil || keys[0].ID != key.ID {
		t.Errorf("loaded %v, %v, want key %s", keys, err, key.ID)
	}
}

func TestLoadKeys(t *testing.T) {
	generate := func() (id, text string) {
		key, path := newKey(t)
		data, _ := os.ReadFile(path)
		return key.ID, string(data)
	}
	firstID, first := generate()
	secondID, second := generate()
	other, _ := ecdh.P256().GenerateKey(nil)
	der, _ := x509.MarshalPKCS8PrivateKey(other)

	for _, tt := range []struct{ name, file, want string }{
		{"two keys and a repeat", second + "# the old one\n" + first + second, secondID + " " + firstID},
		{"saved on Windows", "\ufeff" + strings.ReplaceAll(first, "\n", "\r\n"), firstID},
		{"empty", "", "not PEM"},
		{"first key cut short", first[:60] + "\n" + second, "damaged"},
		{"public key", strings.ReplaceAll(first, "PRIVATE", "PUBLIC"), `"PUBLIC KEY"`},
		{"another curve", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})), "not an Ed25519 key"},
	} {
		path := filepath.Join(t.TempDir(), "keys.pem")
		if err := os.WriteFile(path, []byte(tt.file), 0o600); err != nil {
			t.Fatal(err)
		}
		keys, err := botauth.LoadKeys(path)
		var ids []string
		for _, key := range keys {
			ids = append(ids, key.ID)
		}
		if err != nil && !strings.Contains(err.Error(), tt.want) || err == nil && strings.Join(ids, " ") != tt.want {
			t.Errorf("%s: %v, %v, want %s", tt.name, ids, err, tt.want)
		}
	}
}
