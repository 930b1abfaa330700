package confine

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

func TestTheUsualPlacesForKeysAreNotReadable(t *testing.T) {
	t.Setenv("LD_LIBRARY_PATH", "/etc:/usr/src/app:")
	for _, key := range []string{
		"/etc/keys.yaml", "/etc/okur/signing.pem", "/etc/ssl/private/a.key", "/usr/local/etc/okur/keys.yaml",
		"/usr/src/app/keys.yaml", "/run/secrets/keys", "/opt/okur/keys.yaml", "/dev/shm/keys", "/proc/1/cmdline",
	} {
		for _, path := range readable("/opt/okur/chrome") {
			if path != "" && strings.HasPrefix(key+"/", strings.TrimSuffix(path, "/")+"/") {
				t.Errorf("%s makes %s readable", path, key)
			}
		}
	}
}

// A Go program cannot make another architecture's calls, so this runs the filter in an interpreter.
func TestCallsOfAnotherArchitectureAreDenied(t *testing.T) {
	native, _ := arch.GetInfo("")
	filter, err := callFilter()
	if err != nil {
		t.Skip(err)
	}
	vm, err := bpf.NewVM(filter)
	if err != nil {
		t.Fatal(err)
	}
	for architecture, want := range map[uint32]bool{uint32(native.ID): true, unix.AUDIT_ARCH_M68K: false} {
		call := make([]byte, 64)
		binary.BigEndian.PutUint32(call, unix.SYS_GETPID)
		binary.BigEndian.PutUint32(call[4:], architecture)
		if verdict, err := vm.Run(call); err != nil || (verdict == unix.SECCOMP_RET_ALLOW) != want {
			t.Errorf("architecture %#x: verdict %#x, %v", architecture, verdict, err)
		}
	}
}
