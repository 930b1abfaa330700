package mcp

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/okur-reader/okur/api/service"
	"github.com/okur-reader/okur/api/wire"
)

// The size of a result when the call gives no max_tokens.
const (
	// DefaultMaxTokens keeps it under the size at which clients warn or cut.
	DefaultMaxTokens = 8000
	// DefaultPassageTokens is the budget that passages may fill.
	DefaultPassageTokens = 2000
	// DefaultMaxBytes is for clients that cut by bytes, as Gemini CLI and Codex do.
	DefaultMaxBytes = 37_500
)

// parseArguments takes a tool's arguments as models write them, with a number
// or a boolean in quotes.
func parseArguments(tool *sdk.Tool, arguments json.RawMessage) (wire.Fields, error) {
	if len(arguments) == 0 || string(arguments) == "null" {
		return wire.Fields{}, nil
	}
	fields, err := wire.ParseFields(arguments)
	for name, property := range tool.InputSchema.(schema)["properties"].(schema) {
		text, quoted := fields[name].(string)
		if !quoted {
			continue
		}
		switch text = strings.TrimSpace(text); property.(schema)["type"] {
		case "integer", "number":
			if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) {
				fields[name] = number
			}
		case "boolean":
			if truth, err := strconv.ParseBool(text); err == nil {
				fields[name] = truth
			}
		}
	}
	return fields, err
}

// forModel fills in the defaults of a tool. wholePages says that the result has more than passages.
func forModel(options *service.Options, wholePages bool) {
	if options.TextOnly, options.Together = true, true; options.MaxTokens != nil {
		return
	}
	options.MaxTokens, options.MaxBytes = new(DefaultMaxTokens), DefaultMaxBytes
	if !wholePages && options.ChunksPerSource == 0 {
		options.MaxTokens = new(DefaultPassageTokens)
	}
}
