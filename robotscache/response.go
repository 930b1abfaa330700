package robotscache

import (
	"bytes"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	// MaxAge is the longest that a robots.txt is kept (RFC 9309 2.4).
	MaxAge = 24 * time.Hour
	// MinAge is the shortest, whatever the site's Cache-Control says.
	MinAge = time.Minute
)

// A Response is a site's final answer to the request for its robots.txt.
type Response struct {
	Status int
	Header http.Header
	Body   []byte // decompressed; MaxBytes+1 bytes of it are enough
}

func (r *Response) rules(botName string) (*Rules, error) {
	switch {
	case r.Status/100 == 2:
		return Parse(r.Body, botName), nil
	case r.Status/100 != 4 || r.Status == http.StatusTooManyRequests:
		return nil, fmt.Errorf("the site answered %d", r.Status)
	case isMarkup(r.Body):
		return &Rules{}, nil
	}
	// Some sites serve their real rules with a status such as 418.
	return Parse(r.Body, botName), nil
}

func isMarkup(body []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(body, "\ufeff \t\r\n"), []byte("<"))
}

// lifetime returns how long the answer may be kept.
func (r *Response) lifetime() time.Duration {
	seconds := MaxAge.Seconds()
	for directive := range strings.SplitSeq(strings.ToLower(strings.Join(r.Header.Values("Cache-Control"), ",")), ",") {
		name, value, _ := strings.Cut(directive, "=")
		if strings.TrimSpace(name) != "max-age" {
			continue
		}
		if age, err := strconv.Atoi(strings.Trim(value, "\" \t")); err == nil {
			seconds = min(seconds, max(float64(age), MinAge.Seconds()))
		}
	}
	return time.Duration(seconds) * time.Second
}
