package main

import (
	"fmt"
	"os"
	"os/exec"

	"github.com/okur-reader/okur/internal/corpus"
)

// python has python_clients.py time the Python clients on three sizes of page.
func (l *lab) python() error {
	okur, err := l.startOkur()
	if err != nil {
		return err
	}
	defer okur.stop()
	pages, err := l.readablePages(okur)
	if err != nil {
		return err
	}
	command := exec.Command(".ci/.venv/bin/python", "tools/bench/python_clients.py", okur.url)
	for i, page := range l.threeSizes(pages) {
		command.Args = append(command.Args, size(len(page)), l.serve(fmt.Sprint("/python/", i), corpus.ContentType, []byte(page)))
	}
	command.Env = append(os.Environ(), "PYTHONPATH=api/python/src", "PYTHONDONTWRITEBYTECODE=", "no_proxy=*")
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	heading("The Python client", "The caller's CPU time", "`http.client`", "`Okur`", "`TavilyClient`", "aiohttp", "`AsyncOkur`", "`AsyncTavilyClient`")
	return command.Run()
}
