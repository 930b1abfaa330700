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
	nice := nicerBy(10)
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		if id, err := strconv.Atoi(thread.Name()); err == nil {
			_ = syscall.Setpriority(syscall.PRIO_PROCESS, id, nice) // it may have ended
		}
	}
}

// WeighAsOne lowers the priority of a process group, such as a browser's, so
// that its many threads together take about as much of the cores as one of Okur's.
func WeighAsOne(group int) {
	_ = syscall.Setpriority(syscall.PRIO_PGRP, group, nicerBy(5)) // it may have ended
}

// nicerBy returns the nice value that is so many steps below Okur's priority.
func nicerBy(steps int) int {
	const lowest = 19
	priority, _ := syscall.Getpriority(syscall.PRIO_PROCESS, 0) // it cannot fail for one's own
	return min(20-priority+steps, lowest)                       // the system call gives 20 less the nice value
}
