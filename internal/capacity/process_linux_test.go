package capacity

import (
	"os/exec"
	"syscall"
	"testing"
)

func TestADemotedProcessYieldsToThisOne(t *testing.T) {
	child := exec.CommandContext(t.Context(), "sleep", "60")
	if err := child.Start(); err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { _ = child.Wait() }) // it is killed with the test's context
	Demote(int64(child.Process.Pid))
	own, _ := syscall.Getpriority(syscall.PRIO_PROCESS, 0)
	if its, err := syscall.Getpriority(syscall.PRIO_PROCESS, child.Process.Pid); err != nil || its != max(own-10, 1) {
		t.Errorf("its priority is %d and ours %d (%v)", its, own, err)
	}
}

func TestAGroupThatWeighsAsOneYieldsALittle(t *testing.T) {
	child := exec.CommandContext(t.Context(), "sleep", "60")
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := child.Start(); err != nil {
		t.Skip(err)
	}
	t.Cleanup(func() { _ = child.Wait() })
	WeighAsOne(child.Process.Pid)
	own, _ := syscall.Getpriority(syscall.PRIO_PROCESS, 0)
	if its, err := syscall.Getpriority(syscall.PRIO_PROCESS, child.Process.Pid); err != nil || its != max(own-5, 1) {
		t.Errorf("its priority is %d and ours %d (%v)", its, own, err)
	}
}
