package pdf

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/okur-reader/okur/internal/capacity"
	"github.com/okur-reader/okur/reader/document"
)

func TestADeadlineKillsTheChild(t *testing.T) {
	p := newPool(1, time.Minute)
	c, err := p.take(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := c.ask(ctx, book(300)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error = %v, want the deadline's", err)
	}
	<-c.exited
}

func TestOneCallerCannotTakeEveryWorker(t *testing.T) {
	p := newPool(2, time.Millisecond)
	take := func(caller string, patience time.Duration) error {
		ctx, cancel := context.WithTimeout(capacity.WithCaller(t.Context(), caller), patience)
		defer cancel()
		c, err := p.take(ctx)
		if err == nil {
			t.Cleanup(func() { p.giveBack(c, false) })
		}
		return err
	}
	first, second, other := take("a", startTime), take("a", 10*time.Millisecond), take("b", startTime)
	if first != nil || second == nil || !strings.Contains(second.Error(), "PDF worker") || other != nil {
		t.Errorf("one caller got %v and %v, and another %v", first, second, other)
	}
}

func TestAFileWaitsForOneOfItsCallersCores(t *testing.T) {
	cores := capacity.NewPool("a free core", 1)
	ctx := capacity.WithCores(capacity.WithCaller(t.Context(), "a"), cores)
	if _, err := Parse(ctx, book(1), OCR{}); err != nil || cores.Usage().Used != 0 {
		t.Fatalf("with a free core: %v, leaving %+v", err, cores.Usage())
	}
	release, _ := capacity.TakeCore(ctx)
	defer release()
	ctx, cancel := context.WithTimeout(ctx, 200*time.Millisecond)
	defer cancel()
	if _, err := Parse(ctx, book(1), OCR{}); err == nil || !strings.Contains(err.Error(), "a free core") {
		t.Errorf("with none: %v", err)
	}
}

func TestAKilledChildIsNotTheFilesFault(t *testing.T) {
	c, err := newPool(1, time.Minute).take(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	c.kill()
	<-c.exited
	if _, err := c.ask(t.Context(), book(1)); err == nil || errors.Is(err, document.ErrUnsupported) {
		t.Errorf("error = %v, want one that does not blame the file", err)
	}
}

func TestChildrenAreBoundedReusedAndRetired(t *testing.T) {
	p := newPool(1, time.Minute)
	first, err := p.take(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if _, err := p.take(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("taking from a full pool: error = %v, want the deadline's", err)
	}
	p.giveBack(first, true)
	if second, _ := p.take(t.Context()); second != first {
		t.Error("the idle child was not reused")
	}
	p.idleTime = time.Millisecond
	p.giveBack(first, true)
	<-first.exited
}

func TestShortDeadlinesDoNotRestartACompileWithoutCache(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, notAFolder)
	}
	p := newPool(1, time.Minute)
	started := map[*child]bool{}
	for range 3 {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if c, err := p.take(ctx); err == nil {
			p.giveBack(c, true)
		}
		cancel()
		started[p.newest] = true
	}
	c, err := p.take(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer p.giveBack(c, false)
	answer, err := c.ask(t.Context(), onePage(lines(72, 100, "Text.")))
	if len(started) != 1 || !started[c] || err != nil || len(answer.Parts) != 1 {
		t.Errorf("%d children, greeting %+v, answer %+v, error %v", len(started), c.greeting, answer, err)
	}
}

func TestAChildEndsWhenItsInputCloses(t *testing.T) {
	command := exec.CommandContext(t.Context(), ownProgram())
	command.Env = []string{childVariable + "=cache=" + cacheDir()}
	input, _ := command.StdinPipe()
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	if line, _ := bufio.NewReader(output).ReadString('\n'); line != firstLine {
		t.Errorf("the child said %q", line)
	}
	if err := errors.Join(input.Close(), command.Wait()); err != nil && !strings.Contains(err.Error(), "broken pipe") {
		t.Error(err)
	}
}

func TestCallersGetTheirOwnFiles(t *testing.T) {
	var callers sync.WaitGroup
	for pages := 1; pages <= 10; pages++ {
		callers.Go(func() {
			doc, err := Parse(t.Context(), book(pages), OCR{})
			if err != nil || doc.Blocks[len(doc.Blocks)-1].Page != pages {
				t.Errorf("a book of %d pages was misread: %v", pages, err)
			}
		})
	}
	callers.Wait()
}
