package rest

import (
	"bytes"
	"slices"
	"strings"
)

// maxReasonBytes leaves room in the few kilobytes that a reverse proxy keeps for an answer's headers.
const maxReasonBytes = 400

// explain adds message to the reason phrase of c's next answer, as in
// "502 Bad Gateway: the search provider ...". Tavily's Python SDK shows only that
// for a 502 or 503, and LangChain's async tools for any error. net/http cannot set it.
func (c *conn) explain(message string) {
	if c == nil {
		return
	}
	// The message may quote a provider or the caller, who must not end the line.
	c.reason = strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, message)
	if len(c.reason) > maxReasonBytes {
		c.reason = c.reason[:maxReasonBytes] + "..."
	}
}

// Write counts on net/http to start each answer in a write of its own.
func (c *conn) Write(p []byte) (int, error) {
	if c.reason == "" {
		return c.Conn.Write(p)
	}
	reason, end := ": "+c.reason, bytes.Index(p, []byte("\r\n"))
	c.reason = ""
	if end < 0 {
		return c.Conn.Write(p)
	}
	n, err := c.Conn.Write(slices.Concat(p[:end], []byte(reason), p[end:]))
	return max(n-len(reason), 0), err
}
