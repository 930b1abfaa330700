package watch_test

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/okur-reader/okur/internal/watch"
)

func parse(data []byte) (string, error) {
	if strings.Contains(string(data), "broken") {
		return "", errors.New("line 1: no good")
	}
	return string(data), nil
}

// A step changes the file, waits, and wants a value.
type step struct {
	change func(path string) error
	wait   time.Duration
	want   string
}

func write(text string) func(string) error {
	return func(path string) error { return os.WriteFile(path, []byte(text), 0o600) }
}

func renameOver(path string) error {
	return errors.Join(write("new")(path+"~"), os.Rename(path+"~", path))
}

func TestFileFollowsEveryWayOfSaving(t *testing.T) {
	const limit, moment = 2 * time.Second, 450 * time.Millisecond
	tests := []struct {
		name       string
		steps      []step
		wantErrors int
	}{
		{"in place, at the same size", []step{{write("new"), limit, "new"}, {write("old"), limit, "old"}}, 0},
		{"by rename", []step{{renameOver, limit, "new"}}, 0},
		{"half written", []step{{write("n"), moment, "old"}, {write("ne"), moment, "old"}, {write("new"), limit, "new"}}, 0},
		{"briefly empty", []step{{write(""), time.Second, "old"}, {write("new"), limit, "new"}}, 0},
		{"briefly missing", []step{{os.Remove, time.Second, "old"}, {write("new"), limit, "new"}}, 0},
		{"emptied for good", []step{{write(""), limit, ""}}, 0},
		{"removed", []step{{os.Remove, time.Minute, "old"}, {write("new"), limit, "new"}}, 1},
		{"broken", []step{{write("broken"), time.Minute, "old"}, {write("new"), limit, "new"}}, 1},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), "rules")
				if err := write("old")(path); err != nil {
					t.Fatal(err)
				}
				var log strings.Builder
				current, err := watch.File(t.Context(), path, parse, slog.New(slog.NewTextHandler(&log, nil)))
				if err != nil {
					t.Fatal(err)
				}
				for i, step := range tt.steps {
					if err := step.change(path); err != nil {
						t.Fatal(err)
					}
					time.Sleep(step.wait)
					synctest.Wait()
					if got := current(); got != step.want {
						t.Errorf("after step %d, the value is %q, want %q", i, got, step.want)
					}
				}
				if got := strings.Count(log.String(), "level=ERROR"); got != tt.wantErrors {
					t.Errorf("want %d errors in the log:\n%s", tt.wantErrors, &log)
				}
			})
		})
	}
}

func TestFileFailsIfTheFirstReadDoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rules")
	if _, err := watch.File(t.Context(), path, parse, nil); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	if err := write("broken")(path); err != nil {
		t.Fatal(err)
	}
	if _, err := watch.File(t.Context(), path, parse, nil); err == nil || err.Error() != path+": line 1: no good" {
		t.Errorf("a broken file gave %v", err)
	}
}
