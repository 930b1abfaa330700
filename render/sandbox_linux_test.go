package render_test

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	docker "github.com/moby/profiles/seccomp"
	"github.com/opencontainers/runtime-spec/specs-go"
	"golang.org/x/sys/unix"

	"github.com/okur-reader/okur/internal/testenv"
	"github.com/okur-reader/okur/render"
	"github.com/okur-reader/okur/render/internal/confine"
)

// The test's program stands in for Chrome when its User-Agent names the test's folder, port and process.
func init() {
	for _, arg := range os.Args {
		if targets, ok := strings.CutPrefix(arg, "--user-agent=stand-in|"); ok {
			fields := strings.Split(targets, "|")
			fmt.Fprintln(os.Stderr, "reached", reach(fields[0], fields[1], fields[2]))
			os.Exit(1)
		}
	}
}

// inheritedFile is a descriptor on which the test holds the key open for its children.
const inheritedFile = 900

// reach tries what a page that has taken over the browser would, and lists what worked.
func reach(folder, address, okur string) []string {
	open := func(path string) error { _, err := os.Open(path); return err }
	dial := func(network, address string) error { _, err := net.Dial(network, address); return err }
	key := filepath.Join(folder, "keys.yaml")
	pid, _ := strconv.Atoi(okur)
	tried := map[string]error{
		"profile": os.WriteFile("note", nil, 0o600),
		"key":     open(key),
		"chmod":   os.Chmod(key, 0o600),
		"write":   os.WriteFile(filepath.Join(folder, "planted"), nil, 0o600),
		"environ": open("/proc/" + okur + "/environ"),
		"cmdline": open("/proc/" + okur + "/cmdline"),
		"memory":  open("/proc/" + okur + "/mem"),
		"tcp":     dial("tcp", address),
		"udp":     dial("udp", address),
		"unix":    dial("unix", filepath.Join(folder, "socket")),
		"limits":  unix.Prlimit(pid, unix.RLIMIT_NOFILE, nil, new(unix.Rlimit)),
	}
	_, tried["socket"] = unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if target, _ := os.Readlink(fmt.Sprint("/proc/self/fd/", inheritedFile)); target == key {
		tried["inherited"] = nil
	}
	if signalsAreScoped() {
		tried["signal"] = syscall.Kill(pid, 0)
	}
	// Where ptrace is allowed, it finds that the stand-in does not trace itself.
	if err := unix.PtraceCont(os.Getpid(), 0); errors.Is(err, unix.ESRCH) {
		tried["ptrace"] = nil
	}
	var held [2]unix.CapUserData
	if _ = unix.Capget(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &held[0]); held[0].Permitted|held[1].Permitted != 0 {
		tried["capabilities"] = nil
	}
	maps.DeleteFunc(tried, func(_ string, err error) bool { return err != nil })
	return slices.Sorted(maps.Keys(tried))
}

// signalsAreScoped reports whether Landlock is of version 7 or later: some kernels with 6 have a fault in this.
func signalsAreScoped() bool {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	return errno == 0 && version >= 7
}

func needConfinement(t *testing.T) {
	t.Helper()
	if err := confine.Check(); err != nil {
		t.Skip(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAConfinedBrowserReachesOnlyItsProfile(t *testing.T) {
	needConfinement(t)
	folder := newTempFolder(t).path
	standIn := filepath.Join(folder, "chrome") // beside the key
	must(0, os.WriteFile(standIn, must(os.ReadFile(must(os.Executable()))), 0o700))
	must(0, os.WriteFile(filepath.Join(folder, "keys.yaml"), []byte("secret"), 0o600))
	key := must(os.Open(filepath.Join(folder, "keys.yaml")))
	defer key.Close()
	must(0, unix.Dup3(int(key.Fd()), inheritedFile, 0))
	defer unix.Close(inheritedFile)
	port := must(net.Listen("tcp", "127.0.0.1:0"))
	defer port.Close()
	defer must(net.ListenPacket("udp", port.Addr().String())).Close()
	defer must(net.Listen("unix", filepath.Join(folder, "socket"))).Close()
	agent := fmt.Sprintf("stand-in|%s|%s|%d", folder, port.Addr(), os.Getpid())

	free := exec.CommandContext(t.Context(), standIn, "--user-agent="+agent)
	free.Dir = folder
	output, _ := free.CombinedOutput()
	for name := range strings.FieldsSeq("key inherited limits chmod write environ cmdline socket tcp udp unix ptrace") {
		if !strings.Contains(string(output), name) {
			t.Errorf("%s fails even without confinement: %s", name, output)
		}
	}

	browser := render.New(render.Config{Path: standIn, UserAgent: agent, NoSandbox: true})
	defer browser.Close()
	if r := renderAt(t.Context(), browser, "http://127.0.0.1/", ample); r.err == nil || !strings.Contains(r.err.Error(), "reached [profile]") {
		t.Errorf("the stand-in reported: %v", r.err)
	}
}

// Chrome finds its stack's size in a file under /proc that it may not read when it is confined.
func TestAConfinedBrowserSurvivesDeepRecursionAndALongTMPDIR(t *testing.T) {
	needConfinement(t)
	long := filepath.Join(t.TempDir(), strings.Repeat("long", 30))
	must(0, os.Mkdir(long, 0o700))
	t.Setenv("TMPDIR", long)
	r := renderAt(t.Context(), newBrowser(t, render.Config{}), "http://127.0.0.1/", ample+`<script>
		let depth = 0; const dive = () => { depth++; dive() };
		try { dive() } catch { document.body.append(depth > 5000 ? "Deep enough" : depth) }</script>`)
	wantText(t, r.text, "Deep enough")
}

const containerVariable = "OKUR_TEST_IN_CONTAINER"

// inContainer runs the test again as a user other than root, and reports whether this is that run.
// There it installs Docker's default seccomp profile, in which the calls in missing do not exist.
func inContainer(t *testing.T, missing ...string) bool {
	needConfinement(t)
	testenv.Chrome(t)
	if os.Getenv(containerVariable) == "" {
		child := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), containerVariable+"=1", "TMPDIR=/tmp")
		if os.Geteuid() == 0 {
			child.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		if output, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, output)
		}
		return false
	}
	known := must(arch.GetInfo("")).SyscallNames
	allowed := seccomp.SyscallGroup{Action: seccomp.ActionAllow}
	withoutCapabilities := &specs.Spec{Process: &specs.Process{Capabilities: &specs.LinuxCapabilities{}}}
	for _, rule := range must(docker.GetDefaultProfile(withoutCapabilities)).Syscalls {
		for _, name := range rule.Names {
			switch _, exists := known[name]; {
			case !exists, slices.Contains(allowed.Names, name):
			case rule.Action == specs.ActErrno:
				missing = append(missing, name)
			case name == "clone": // without new namespaces. The conditions on socket and personality concern nothing here.
				noNamespace := seccomp.Condition{Argument: uint32(rule.Args[0].Index), Operation: seccomp.BitsNotSet, Value: rule.Args[0].Value}
				allowed.NamesWithCondtions = []seccomp.NameWithConditions{{Name: name, Conditions: seccomp.ArgumentConditions{noNamespace}}}
			default:
				allowed.Names = append(allowed.Names, name)
			}
		}
	}
	must(0, seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: seccomp.Policy{
		DefaultAction: seccomp.ActionErrno,
		Syscalls:      []seccomp.SyscallGroup{{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: missing}, allowed},
	}}))
	return true
}

// loggedStart reads a page with a new browser, and returns what the browser logged.
func loggedStart(t *testing.T, noSandbox bool) (string, error) {
	var log strings.Builder
	browser := render.New(render.Config{Path: testenv.Chrome(t), NoSandbox: noSandbox, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	r := renderAt(t.Context(), browser, "http://127.0.0.1/", draw(ample))
	if browser.Close(); r.err == nil {
		wantText(t, r.text, "The ferry runs")
	}
	return log.String(), r.err
}

func TestUnderDockersProfileTheBrowserRunsConfined(t *testing.T) {
	if !inContainer(t) {
		return
	}
	if log, err := loggedStart(t, false); err != nil || !strings.Contains(log, "sandbox=okur") {
		t.Errorf("error %v, log %s", err, log)
	}
}

func TestWithNeitherSandboxTheBrowserRunsOnlyOnRequest(t *testing.T) {
	if !inContainer(t, "landlock_create_ruleset") {
		return
	}
	if _, err := loggedStart(t, false); !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), "no Landlock") {
		t.Errorf("error = %v, want one that names Landlock", err)
	}
	if log, err := loggedStart(t, true); err != nil || !strings.Contains(log, "level=WARN") {
		t.Errorf("after opting out: error %v, log %s", err, log)
	}
}
