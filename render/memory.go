package render

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
)

const (
	// rendererMemoryLimit covers what the script heap's cap does not: buffers,
	// canvases, WebAssembly and the DOM.
	rendererMemoryLimit = 1 << 30
	// browserMemoryLimit is the size at which a process that outlives pages is bloated.
	browserMemoryLimit = 512 << 20
	memoryCheckEvery   = 250 * time.Millisecond
)

// watchMemory returns when the browser is gone. Until then it kills a renderer
// that outgrows its limit, which costs that page, and marks a bloated browser.
func (p *process) watchMemory() {
	ticker := time.NewTicker(memoryCheckEvery)
	defer ticker.Stop()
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
	for _, info := range list.ProcessInfo {
		size := privateMemory(info.ID)
		switch {
		case info.Type != "renderer" && size > browserMemoryLimit:
			p.bloated.Store(true)
		case size > rendererMemoryLimit && inGroup(info.ID, p.browser().Process().Pid):
			if renderer, err := os.FindProcess(int(info.ID)); err == nil {
				_ = renderer.Kill()
				_ = renderer.Release()
			}
		}
	}
}

// privateMemory returns the resident bytes of a process that no file backs. It is
// 0 on systems without /proc.
func privateMemory(pid int64) int64 {
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	var total, resident, shared int64
	_, _ = fmt.Sscan(string(statm), &total, &resident, &shared)
	return (resident - shared) * int64(os.Getpagesize())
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
