package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// A process is a running server: okur or a peer.
type process struct {
	*exec.Cmd
	url     string
	startUp time.Duration // until it answered
}

func (l *lab) startOkur(flags ...string) (*process, error) {
	return l.start(l.binary, append([]string{"serve", allowLoopback}, flags...)...)
}

// start runs a server whose log and temporary files go to the lab's scratch folder.
func (l *lab) start(program string, arguments ...string) (*process, error) {
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(l.scratch(), 0o700); err != nil {
		return nil, err
	}
	log, err := os.CreateTemp(l.scratch(), "log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p := &process{Cmd: exec.Command(program, arguments...), url: "http://" + address}
	p.Env = append(os.Environ(), "OKUR_LISTEN="+address, "TMPDIR="+l.scratch())
	p.Stdout, p.Stderr = log, log
	start := time.Now()
	if err := p.Start(); err != nil {
		return nil, err
	}
	for ; time.Since(start) < 10*time.Second; time.Sleep(time.Millisecond) {
		if _, _, err := l.send(http.MethodGet, p.url+"/healthz", nil, http.Header{}); err == nil {
			p.startUp = time.Since(start)
			return p, nil
		}
	}
	p.stop()
	return nil, errors.New(program + " did not start")
}

func (l *lab) scratch() string { return filepath.Join(l.folder, "scratch") }

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return listener.Addr().String(), nil
}

// stop ends the process and returns the CPU time that it used.
func (p *process) stop() time.Duration {
	_ = p.Process.Signal(syscall.SIGTERM)
	_ = p.Wait() // a peer dies of the signal
	return p.ProcessState.UserTime() + p.ProcessState.SystemTime()
}

// memory returns a figure of the kernel's, such as VmRSS, in bytes.
func (p *process) memory(name string) (int, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), name+":")
	var kilobytes int
	_, err = fmt.Sscan(rest, &kilobytes)
	return kilobytes << 10, err
}

// metric returns one of okur's Prometheus figures.
func (l *lab) metric(p *process, name string) (value int, err error) {
	_, body, err := l.send(http.MethodGet, p.url+"/metrics", nil, http.Header{})
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(body), "\n"+name+" ")
	_, err = fmt.Sscan(rest, &value)
	return value, err
}
