package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/okur-reader/okur/internal/charsets"
)

// A repository gives the files of one commit, whatever is checked out. It keeps
// its first error, so that a caller checks once for each page.
type repository struct {
	dir, commit string
	temporary   bool
	files       map[string]bool
	err         error
}

// openRepository uses the clone under from, or fetches the commit if from is "".
func openRepository(url, commit, from string) (*repository, error) {
	r := &repository{dir: filepath.Join(from, path.Base(url)), commit: commit, temporary: from == "", files: map[string]bool{}}
	if r.temporary {
		r.dir, r.err = os.MkdirTemp("", "okur-corpora-")
		r.git("init", "--bare")
		r.git("fetch", "--depth=1", url, commit)
	}
	for name := range strings.SplitSeq(string(r.git("ls-tree", "-r", "-z", "--name-only", commit)), "\x00") {
		r.files[name] = true
	}
	if r.err != nil {
		r.close()
		return nil, fmt.Errorf("cannot read commit %s of %s: %w", commit, url, r.err)
	}
	return r, nil
}

func (r *repository) close() {
	if r.temporary {
		os.RemoveAll(r.dir)
	}
}

func (r *repository) fail(what string, err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("%s: %w", what, err)
	}
}

func (r *repository) git(args ...string) []byte {
	if r.err != nil {
		return nil
	}
	var complaint bytes.Buffer
	command := exec.Command("git", append([]string{"-C", r.dir}, args...)...)
	command.Stderr = &complaint
	output, err := command.Output()
	r.fail(strings.TrimSpace("git "+args[0]+" "+complaint.String()), err)
	return output
}

// text returns a file as UTF-8, unpacked if its name ends in .gz.
func (r *repository) text(name string) string {
	content := r.git("cat-file", "blob", r.commit+":"+name)
	if strings.HasSuffix(name, ".gz") {
		unpacked, err := gzip.NewReader(bytes.NewReader(content))
		if err == nil {
			content, err = io.ReadAll(unpacked)
		}
		r.fail(name, err)
	}
	return charsets.Decode(content, "")
}

func (r *repository) readJSON(name string, into any) {
	r.fail(name, json.Unmarshal([]byte(r.text(name)), into))
}
