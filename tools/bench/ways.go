package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"os/exec"
	"slices"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/internal/corpus"
	"github.com/okur-reader/okur/reader"
)

// A feature is one kind of call, as each way in spells it.
type feature struct {
	name      string
	query     string
	maxTokens int
}

// noBudget stands in for no limit where a way in has a default budget.
const noBudget = 10_000_000

func (l *lab) ways() error {
	okur, err := l.startOkur()
	if err != nil {
		return err
	}
	defer okur.stop()
	pages, err := l.readablePages(okur)
	if err != nil {
		return err
	}
	library, err := newLibrary()
	if err != nil {
		return err
	}
	stdio, err := l.startStdio()
	if err != nil {
		return err
	}
	defer stdio.Close()

	heading("Each way in", "Page and call", "Library", "`/extract`", "`/https://...`", "MCP, HTTP", "MCP, stdio", "Open WebUI", "CLI, less its start")
	for i, page := range l.threeSizes(pages) {
		address := l.serve(fmt.Sprint("/ways/", i), corpus.ContentType, []byte(page))
		for _, f := range []feature{{"whole", "", noBudget}, {"query", "what happened after the first year", noBudget}, {"500 tokens", "", 500}} {
			request := fields{"urls": address, "query": f.query, "max_tokens": f.maxTokens}
			taken, err := medians(41,
				func() error { return library.read(address, f) },
				func() error { return l.extract(okur, request) },
				func() error { return l.readOnePage(okur, address, f) },
				func() error { return expect("Source: ")(l.post(okur.url+"/mcp", toolCall(request))) },
				func() error { return expect("Source: ")(stdio.call(toolCall(request))) },
				func() error { return expect(`"page_content"`)(l.post(okur.url+"/open-webui/load", request)) },
			)
			if err != nil {
				return err
			}
			cli, err := medians(15,
				func() error {
					return l.run("read", allowLoopback, "--query", f.query, "--max-tokens", fmt.Sprint(f.maxTokens), address)
				},
				func() error { return l.run("read", "--version") },
			)
			if err != nil {
				return err
			}
			var openWebUI any = taken[5]
			if f.name != "whole" {
				openWebUI = "" // it has no options
			}
			row(size(len(page))+", "+f.name, taken[0], taken[1], taken[2], taken[3], taken[4], openWebUI, cli[0]-cli[1])
		}
	}
	return nil
}

// threeSizes returns a small real page, a large one, and one that is nearly all text.
func (l *lab) threeSizes(readable []int) []string {
	longText, _ := thread(150)
	return []string{l.pages[readable[len(readable)/10]].HTML, l.pages[readable[len(readable)-3]].HTML, string(longText)}
}

func (l *lab) run(arguments ...string) error { return exec.Command(l.binary, arguments...).Run() }

func (l *lab) readOnePage(okur *process, address string, f feature) error {
	header := http.Header{"Okur-Query": {f.query}, "X-Max-Tokens": {fmt.Sprint(f.maxTokens)}}
	return expect("Source: ")(l.send(http.MethodGet, okur.url+"/"+address, nil, header))
}

type library struct{ *service.Service }

func newLibrary() (library, error) {
	r, err := reader.New(reader.Config{AllowNetworks: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}})
	return library{service.New(service.Config{Reader: r, Logger: slog.New(slog.DiscardHandler)})}, err
}

func (l library) read(address string, f feature) error {
	results, err := l.Extract(context.Background(), service.ExtractRequest{URLs: []string{address}, Options: service.Options{Query: f.query, MaxTokens: &f.maxTokens}})
	if i := slices.IndexFunc(results, func(r service.Result) bool { return r.Refusal != nil }); i >= 0 {
		return results[i].Refusal
	}
	return err
}

func toolCall(arguments fields) fields {
	return fields{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": fields{"name": "read", "arguments": arguments}}
}

// A stdioClient speaks MCP to "okur mcp". It decodes no answer, like the HTTP calls beside it.
type stdioClient struct {
	io.WriteCloser
	answers *bufio.Reader
}

func (l *lab) startStdio() (*stdioClient, error) {
	command := exec.Command(l.binary, "mcp", allowLoopback)
	requests, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	client := &stdioClient{requests, bufio.NewReaderSize(answers, 64<<10)}
	return client, expect(`"result"`)(client.call(fields{"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": fields{
		"protocolVersion": "2025-06-18", "capabilities": fields{}, "clientInfo": fields{"name": "okur-bench", "version": "1"},
	}}))
}

func (c *stdioClient) call(message fields) (status int, answer []byte, err error) {
	if err := json.NewEncoder(c).Encode(message); err != nil {
		return 0, nil, err
	}
	answer, err = c.answers.ReadBytes('\n')
	return http.StatusOK, answer, err
}
