package render

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"

	"github.com/okur-reader/okur/internal/capacity"
)

const (
	// rendererMemoryLimit covers what the script heap's cap does not: buffers,
	// canvases, WebAssembly and the DOM.
	rendererMemoryLimit = 1 << 30
	// totalMemoryLimit is for all of Chrome's processes together.
	totalMemoryLimit = 1280 << 20
	// browserMemoryLimit is the size at which a process that outlives pages is bloated.
	browserMemoryLimit = 512 << 20
	memoryCheckEvery   = 100 * time.Millisecond
)

// watchMemory returns when the browser is gone. Until then it kills the largest
// renderers while a limit is passed, which costs their pages. It also demotes
// those that keep a core busy, and marks a bloated browser.
func (p *process) watchMemory() {
	ticker := time.NewTicker(memoryCheckEvery)
	defer ticker.Stop()
	defer p.setMemory(0)
	for {
		select {
		case <-p.chrome.Done():
			return
		case <-ticker.C:
			if p.running.Load() > 0 {
				p.checkMemory()
			}
		}
	}
}

func (p *process) checkMemory() {
	ctx, cancel := context.WithTimeout(p.chrome, answerLimit)
	defer cancel()
	list, err := cdp.Call(ctx, p.browser(), systeminfo.GetProcessInfo, cdp.Empty{})
	if ctx.Err() != nil {
		p.stop(errBrowserDied)
	}
	if err != nil {
		return
	}
	type renderer struct{ pid, size int64 }
	var renderers []renderer
	var own int64
	for _, info := range list.ProcessInfo {
		if !inGroup(info.ID, p.browser().Process().Pid) {
			continue
		}
		size := capacity.PrivateMemory(info.ID)
		if own += size; info.Type == "renderer" {
			renderers = append(renderers, renderer{info.ID, size})
			if info.CPUTime > capacity.LongWork.Seconds() {
				capacity.Demote(info.ID)
			}
		} else if size > browserMemoryLimit {
			p.bloated.Store(true)
		}
	}
	slices.SortFunc(renderers, func(a, b renderer) int { return cmp.Compare(b.size, a.size) })
	total := p.setMemory(own)
	for _, r := range renderers {
		// An excess that another process holds is for that one to end.
		if r.size <= rendererMemoryLimit && (total <= totalMemoryLimit || 2*own < total) {
			return
		}
		if process, err := os.FindProcess(int(r.pid)); err == nil {
			_ = process.Kill()
			_ = process.Release()
		}
		own -= r.size
		total = p.setMemory(own)
	}
}

// setMemory notes this process's memory, and returns that of all. A retired one
// may still be running its last pages.
func (p *process) setMemory(bytes int64) (total int64) {
	total = p.config.memory.Add(bytes - p.memory)
	p.memory = bytes
	return total
}

// inGroup guards against a browser in another PID namespace, whose numbers name
// other processes here.
func inGroup(pid int64, group int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	var state string
	var parent, itsGroup int
	_, _ = fmt.Sscan(string(stat[bytes.LastIndexByte(stat, ')')+1:]), &state, &parent, &itsGroup)
	return itsGroup == group
}
