package pdf

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
)

const (
	// childVariable marks a process as a child. It holds "cache=" and the cache folder.
	childVariable = "OKUR_INTERNAL_PDF_CHILD"
	// firstLine ends whatever other packages print as the child starts.
	firstLine = "okur pdf child\n"
	// startTime is far more than the slowest machine needs to compile PDFium.
	startTime = 3 * time.Minute
	// memoryPerReplyByte covers a reply as it is sent, as parts and as blocks.
	memoryPerReplyByte = 8
)

// A greeting is a child's first message.
type greeting struct {
	Error string
}

// A child is the parent's end of a process that reads PDFs, one at a time.
type child struct {
	ready      chan struct{} // closed once startErr and the fields below it are set
	exited     chan struct{}
	kill       context.CancelFunc
	retirement *time.Timer
	release    func() // of the worker that its present file holds

	startErr error
	pid      int64
	greeting greeting
	files    io.Writer
	output   meteredOutput
	replies  *gob.Decoder
}

// A meteredOutput counts a child's reply against the memory of the read that gets it.
type meteredOutput struct {
	io.Reader
	meter func(n int) error // nil between files
}

func (m *meteredOutput) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if err == nil && m.meter != nil {
		if err = m.meter(n); err != nil {
			return 0, err // the decoder would overlook an error that comes with its last bytes
		}
	}
	return n, err
}

// cacheDir returns "" if the user has no cache folder.
func cacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "okur", "pdfium")
}

// startChild starts a child as soon as previous, which may be nil, is ready.
func startChild(previous *child) *child {
	life, kill := context.WithCancel(context.Background())
	c := &child{ready: make(chan struct{}), exited: make(chan struct{}), kill: kill}
	go func() {
		// Linux signals a child when the thread that started it ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(c.exited)
		if previous != nil {
			<-previous.ready
		}
		command := exec.CommandContext(life, ownProgram())
		command.Env = []string{childVariable + "=cache=" + cacheDir()} // no keys or other settings
		tieToParent(command)
		limit := time.AfterFunc(startTime, kill)
		if err := c.connect(command); err != nil {
			c.startErr = fmt.Errorf("the PDF reader did not start: %w", err)
		}
		limit.Stop()
		close(c.ready)
		_ = command.Wait() // a child only ends by being killed or by failing, which its caller sees
	}()
	return c
}

func (c *child) connect(command *exec.Cmd) (err error) {
	if c.files, err = command.StdinPipe(); err != nil {
		return err
	}
	pipe, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	c.pid, c.output.Reader = int64(command.Process.Pid), pipe
	output := bufio.NewReader(&c.output)
	for line := ""; !strings.HasSuffix(line, firstLine); {
		if line, err = output.ReadString('\n'); err != nil {
			return err
		}
	}
	c.replies = gob.NewDecoder(output)
	if err := c.replies.Decode(&c.greeting); err != nil {
		return err
	}
	if c.greeting.Error != "" {
		return errors.New(c.greeting.Error)
	}
	return nil
}

// ask has the child read one file. After an error the child is of no more use.
func (c *child) ask(ctx context.Context, body []byte) (reply, error) {
	c.output.meter = func(n int) error { return capacity.HoldOf(ctx).Grow(ctx, n*memoryPerReplyByte) }
	defer func() { c.output.meter = nil }()
	return c.exchange(ctx, request{Length: uint32(len(body))}, body)
}

// draw has the child make a picture of the page at index. The caller counts its memory.
func (c *child) draw(ctx context.Context, body []byte, index int) (reply, error) {
	return c.exchange(ctx, request{Length: uint32(len(body)), Draw: uint32(index + 1)}, body)
}

func (c *child) exchange(ctx context.Context, r request, body []byte) (reply, error) {
	releaseCore, err := capacity.TakeCore(ctx)
	defer releaseCore()
	if err != nil {
		return reply{}, err
	}
	stop := context.AfterFunc(ctx, c.kill)
	stopWatch := c.watch(releaseCore)
	var answer reply
	err = binary.Write(c.files, binary.LittleEndian, r)
	if err == nil {
		_, err = c.files.Write(body)
	}
	if err == nil {
		err = c.replies.Decode(&answer)
	}
	demoted, overLimit := stopWatch()
	if !stop() {
		return reply{}, ctx.Err()
	}
	if overLimit != nil {
		return reply{}, overLimit
	}
	answer.Spent = answer.Spent || demoted
	if err != nil {
		return reply{}, fmt.Errorf("the PDF reader stopped while reading this file: %w", err)
	}
	return answer, nil
}
