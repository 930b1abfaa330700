// Package client is the Go client of Okur's HTTP API, generated from openapi.yaml.
package client

//go:generate go tool -modfile=../../.ci/tools.mod oapi-codegen -config codegen.yaml ../../openapi.yaml

import (
	"context"
	"net/http"
)

// StringList is a list of URLs or domains.
type StringList = []string

// Switch is true, false, or a string such as "text".
type Switch = any

// WithAPIKey sends key with every request.
func WithAPIKey(key string) ClientOption {
	return WithRequestEditorFn(func(_ context.Context, req *http.Request) error {
		req.Header.Set("Authorization", "Bearer "+key)
		return nil
	})
}
