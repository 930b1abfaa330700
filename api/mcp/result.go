package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A textResult is a tool's result on the wire. The SDK's own type has nested
// marshalers, each of which scans the whole text again; on a long page that
// adds a quarter to the call.
type textResult struct {
	sdk.ResultBase
	Content []textContent `json:"content"`
	IsError bool          `json:"isError,omitempty"`
	// Protocol versions from 2026-07-28 require this, and earlier ones allow it.
	ResultType string `json:"resultType"`
}

type textContent struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// sendTextResults replaces each tool's result with its textResult.
func sendTextResults(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, req)
		called, isTool := result.(*sdk.CallToolResult)
		if err != nil || !isTool {
			return result, err
		}
		text := called.Content[0].(*sdk.TextContent).Text // as handle made it
		return &textResult{Content: []textContent{{"text", text}}, IsError: called.IsError, ResultType: "complete"}, nil
	}
}
