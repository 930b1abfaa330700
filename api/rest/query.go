package rest

import (
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/okur-reader/okur/api/service"
)

// repairQuery rewrites a query string as people type it into the strict form
// that the generated routes parse, which would drop or misplace parts of it.
func repairQuery(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		req := c.Request()
		if req.Method != http.MethodGet {
			return next(c)
		}
		var values url.Values
		switch req.URL.Path {
		case "/extract":
			values, err = extractParameters(req.URL.RawQuery)
		case "/search":
			values, err = searchParameters(req.URL.RawQuery)
		default:
			return next(c)
		}
		if err != nil {
			return err
		}
		req.URL.RawQuery = values.Encode()
		return next(c)
	}
}

func searchParameters(query string) (url.Values, error) {
	values := url.Values{}
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		addParameter(values, name, value)
	}
	if !values.Has("query") {
		return nil, service.Invalid("query is missing or blank; ask for /search?query=green+tea")
	}
	return values, nil
}

// extractParameters never guesses which page is meant: a parameter that could
// be the page's as well as Okur's is an error.
func extractParameters(query string) (url.Values, error) {
	const remedy = "percent-encode the URL, put Okur's parameters before it, or use POST"
	values := url.Values{}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		value = trimSpaces(value)
		switch {
		case pair == "":
		case !isExtractParameter(pair):
			return nil, service.Invalid("%.40q is not a parameter of /extract; if it belongs to the page's URL, %s", name, remedy)
		case name != "url" && name != "urls":
			addParameter(values, name, value)
		case !isPasted(value):
			values.Add("url", unescape(value))
		case !strings.Contains(value, "?"):
			values.Add("url", value)
		default:
			rest := pairs[i+1:]
			if j := slices.IndexFunc(rest, isExtractParameter); j >= 0 {
				return nil, service.Invalid("%.40q could belong to the page's URL or to Okur; %s", rest[j], remedy)
			}
			values.Add("url", trimSpaces(strings.Join(append([]string{value}, rest...), "&")))
			return values, nil
		}
	}
	if !values.Has("url") {
		return nil, service.Invalid("url is missing; ask for /extract?url=https://example.org/")
	}
	return values, nil
}

func isExtractParameter(pair string) bool {
	name, _, _ := strings.Cut(pair, "=")
	for field := range reflect.TypeFor[ExtractByQueryParams]().Fields() {
		if tag, _, _ := strings.Cut(field.Tag.Get("form"), ","); tag == name {
			return true
		}
	}
	return name == "urls"
}

// isPasted reports whether a URL was put into the query as it is, so that its
// escapes are the page's own and must stay.
func isPasted(value string) bool {
	if !strings.Contains(value, "://") && !strings.Contains(value, "?") {
		return strings.Contains(value, "/") && !strings.Contains(value, "%")
	}
	// Some encoders, and people, escape only what would break the outer query.
	upper := strings.ToUpper(value)
	_, afterAmpersand, _ := strings.Cut(upper, "%26")
	_, afterQuestion, _ := strings.Cut(upper, "%3F")
	_, afterPercent, _ := strings.Cut(upper, "%25")
	_, notHex := url.PathUnescape("%" + afterPercent[:min(len(afterPercent), 2)])
	escapedQuery := !strings.Contains(value, "?") && (strings.Contains(afterQuestion, "=") || strings.Contains(afterQuestion, "%3D"))
	return !escapedQuery && !strings.Contains(afterAmpersand, "=") && notHex != nil
}

func addParameter(values url.Values, name, value string) {
	if value != "" {
		values.Add(name, unescape(value))
	}
}

// unescape leaves text with a stray "%" as it was typed.
func unescape(value string) string {
	if decoded, err := url.QueryUnescape(value); err == nil {
		return decoded
	}
	return strings.ReplaceAll(value, "+", " ")
}

// trimSpaces drops the spaces that were pasted around a URL, which a client has escaped.
func trimSpaces(escaped string) string {
	for trimmed := ""; trimmed != escaped; {
		trimmed, escaped = escaped, strings.TrimSuffix(strings.TrimPrefix(escaped, "%20"), "%20")
	}
	return escaped
}
