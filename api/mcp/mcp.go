// Package mcp offers the service as two tools of the Model Context Protocol.
package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"runtime/debug"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
	"github.com/okur-reader/okur/reader"
)

// ServeStdio answers on standard input and output until the client leaves.
func ServeStdio(ctx context.Context, s *service.Service, version string) error {
	return newServer(s, version).Run(withCaller(ctx), &sdk.StdioTransport{})
}

type callerKey struct{}

// withCaller lets a tool see ctx end: the SDK passes on a context's values, but not its end.
func withCaller(ctx context.Context) context.Context {
	return context.WithValue(ctx, callerKey{}, ctx)
}

// Handler answers over streamable HTTP. It checks neither key, Host nor Origin:
// the server that mounts it does, for all its routes alike.
func Handler(s *service.Service, version string) http.Handler {
	server := newServer(s, version)
	handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server },
		&sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true, DisableLocalhostProtection: true})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r.WithContext(withCaller(r.Context())))
	})
}

func newServer(s *service.Service, version string) *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "okur", Title: "Okur", Version: version}, nil)
	for tool, run := range map[*sdk.Tool]operation{searchTool(): search, readTool(): read} {
		server.AddTool(tool, handle(s, tool, run))
	}
	server.AddReceivingMiddleware(sendTextResults)
	return server
}

// An operation returns its answer as text, and whether any of it is of use.
type operation func(context.Context, *service.Service, wire.Fields) (text string, useful bool, err error)

// handle answers in text alone, since clients differ in which part of a result
// they show the model. A failure is a result too, never a protocol error.
func handle(s *service.Service, tool *sdk.Tool, run operation) sdk.ToolHandler {
	return func(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if caller, ok := ctx.Value(callerKey{}).(context.Context); ok {
			defer context.AfterFunc(caller, cancel)()
		}
		text, useful, err := runTool(ctx, s, tool, run, req.Params.Arguments)
		if err != nil {
			text = "[Okur: " + err.Error() + "]"
		}
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}, IsError: !useful}, nil
	}
}

func runTool(ctx context.Context, s *service.Service, tool *sdk.Tool, run operation, arguments json.RawMessage) (text string, useful bool, err error) {
	defer func() {
		// The SDK runs a tool in a goroutine of its own, where a panic would end
		// the process. Its value is not logged, since it may hold a page's text.
		if recover() != nil {
			call := service.CallOf(ctx)
			call.Logger(s.Logger).Error("panic in a tool", "stack", string(debug.Stack()))
			err = errors.New("the call failed; the server's log has the cause under request " + call.ID)
		}
	}()
	fields, err := parseArguments(tool, arguments)
	if err != nil {
		return "", false, err
	}
	return run(ctx, s, fields)
}

func search(ctx context.Context, s *service.Service, fields wire.Fields) (text string, useful bool, err error) {
	request, err := fields.Search()
	if err != nil {
		return "", false, err
	}
	forModel(&request.Options, request.RawContent)
	answer, err := s.Search(ctx, request)
	if err != nil {
		return "", false, err
	}
	for i := range answer.Hits {
		noteSignals(answer.Hits[i].Page)
	}
	return answer.AsText(request.Plain()), true, nil
}

func read(ctx context.Context, s *service.Service, fields wire.Fields) (text string, useful bool, err error) {
	if fields["urls"] == nil && fields["url"] != nil {
		fields["urls"] = fields["url"] // a slip that models often make
	}
	request, err := fields.Extract()
	if err != nil {
		return "", false, err
	}
	forModel(&request.Options, strings.TrimSpace(request.Query) == "")
	results, err := s.Extract(ctx, request)
	if err != nil {
		return "", false, err
	}
	for i := range results {
		noteSignals(results[i].Page)
		useful = useful || results[i].Page != nil || results[i].Outcome() == reader.NotModified
	}
	return service.AsText(results, request.Plain()), useful, nil
}

// noteSignals tells the model what a site says about the use of a page, if it was read.
func noteSignals(page *reader.Page) {
	if page != nil && len(page.Signals) > 0 {
		page.Notes = append(page.Notes, "The site signals "+strings.Join(page.Signals, ", ")+".")
	}
}
