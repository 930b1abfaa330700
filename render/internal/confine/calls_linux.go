package confine

import (
	"errors"
	"slices"
	"strings"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// deniedCalls fail with EPERM. Not every processor has all of them.
var deniedCalls = slices.Concat(
	// Chrome's processes talk over socket pairs. Older versions of Landlock would let
	// it connect to a Unix socket of Valkey's or Docker's. The others also make sockets.
	strings.Fields("connect socketcall io_uring_setup"),
	// These reach into other processes, or the user's keyring.
	strings.Fields("ptrace process_vm_readv process_vm_writev pidfd_getfd perf_event_open keyctl add_key request_key"),
	// These change a file that the user owns, and Landlock does not always cover them.
	strings.Fields(`chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat truncate
		setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat`),
)

func checkSeccomp() error {
	if _, err := arch.GetInfo(""); err != nil || !seccomp.Supported() {
		return errors.New("no seccomp filters")
	}
	return nil
}

func callFilter() ([]bpf.Instruction, error) {
	native, err := arch.GetInfo("")
	if err != nil {
		return nil, err
	}
	unknown := func(name string) bool { _, ok := native.SyscallNames[name]; return !ok }
	notUnix := seccomp.ArgumentConditions{{Argument: 0, Operation: seccomp.NotEqual, Value: unix.AF_UNIX}}
	ofAnother := seccomp.ArgumentConditions{{Argument: 0, Operation: seccomp.NotEqual, Value: 0}} // process
	policy := seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{{
		Action: seccomp.ActionErrno,
		Names:  slices.DeleteFunc(slices.Clone(deniedCalls), unknown),
		NamesWithCondtions: []seccomp.NameWithConditions{
			{Name: "socket", Conditions: notUnix}, {Name: "socketpair", Conditions: notUnix}, {Name: "prlimit64", Conditions: ofAnother},
		},
	}}}
	filter, err := policy.Assemble()
	// The library gives the calls of another architecture the default action, so a
	// 64-bit process could get round the filter by making 32-bit calls.
	const archOffset = 4 // in struct seccomp_data
	return append([]bpf.Instruction{
		bpf.LoadAbsolute{Off: archOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: uint32(native.ID), SkipTrue: 1},
		bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)},
	}, filter...), err
}

func restrictCalls() error {
	filter, err := callFilter()
	if err != nil {
		return err
	}
	raw, err := bpf.Assemble(filter)
	if err != nil {
		return err
	}
	code := make([]unix.SockFilter, len(raw))
	for i, r := range raw {
		code[i] = unix.SockFilter{Code: r.Op, Jt: r.Jt, Jf: r.Jf, K: r.K}
	}
	program := &unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, uintptr(unsafe.Pointer(program))); errno != 0 {
		return errno
	}
	return nil
}
