package capacity

import (
	"fmt"
	"os"
	"time"
)

// LongWork is how much time a page or a file gets in a process of its own
// before that process is demoted.
const LongWork = time.Second

// PrivateMemory returns the resident bytes of a process that no file backs. It is
// 0 on systems without /proc.
func PrivateMemory(pid int64) int64 {
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	var total, resident, shared int64
	_, _ = fmt.Sscan(string(statm), &total, &resident, &shared)
	return (resident - shared) * int64(os.Getpagesize())
}
