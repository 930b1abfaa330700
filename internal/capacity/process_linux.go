package capacity

import (
	"fmt"
	"os"
	"strconv"
	"syscall"
)

// Demote has a process yield the cores to Okur and to shorter work, which the
// kernel would otherwise share out by threads and not by callers. It cannot be
// undone without privilege.
func Demote(pid int64) {
	const steps, lowest = 10, 19
	priority, err := syscall.Getpriority(syscall.PRIO_PROCESS, 0)
	if err != nil {
		return
	}
	nice := min(20-priority+steps, lowest) // the system call gives 20 less the nice value
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		if id, err := strconv.Atoi(thread.Name()); err == nil {
			_ = syscall.Setpriority(syscall.PRIO_PROCESS, id, nice) // it may have ended
		}
	}
}
