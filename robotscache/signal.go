package robotscache

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

const (
	contentSignal = "Content-Signal"
	contentUsage  = "Content-Usage"

	// maxOtherKeys bounds the keys that are only reported. Keys that can refuse
	// are never left out.
	maxOtherKeys = 16
	maxKeyLength = 24
)

// A preference is one key=value of a Content-Signal or Content-Usage.
type preference struct {
	key  string
	text string // as it is reported
	no   bool
}

// isAIKey holds the keys that mean "use as input to an AI model".
func isAIKey(key string) bool { return key == "ai-input" || key == "ai-use" }

func (p preference) refusesAI() bool     { return p.no && isAIKey(p.key) }
func (p preference) refusesSearch() bool { return p.no && p.key == "search" }
func (p preference) canRefuse() bool     { return isAIKey(p.key) || p.key == "search" }

// parsePreferences is lenient, because a strict parser would lose a "no" to one
// typo. It returns one preference per key, and "no" wins where a key is repeated.
func parsePreferences(list string) []preference {
	var found []preference
	for item := range strings.SplitSeq(strings.ToLower(list), ",") {
		item, _, _ = strings.Cut(item, ";")
		words := strings.FieldsFunc(item, func(r rune) bool { return r > '~' || !isUnreserved(byte(r)) || r == '.' })
		for i := 1; i < len(words); i++ {
			p, ok := newPreference(words[i-1], words[i])
			if !ok {
				continue
			}
			i++
			switch at := slices.IndexFunc(found, func(q preference) bool { return q.key == p.key }); {
			case at >= 0 && p.no:
				found[at] = p
			case at < 0 && (p.canRefuse() || len(found) < maxOtherKeys):
				found = append(found, p)
			}
		}
	}
	return found
}

func newPreference(key, value string) (preference, bool) {
	no := value == "no" || value == "n"
	yes := value == "yes" || value == "y"
	level := key == "use" && (value == "immediate" || value == "reference" || value == "full")
	if len(key) > maxKeyLength || !no && !yes && !level {
		return preference{}, false
	}
	text := key + "=" + value
	return preference{key: text[:len(key)], text: text, no: no}, true
}

// A statement is a preference in robots.txt, for the paths that match a pattern.
type statement struct {
	preference
	pattern pattern
	field   string
	line    int
}

func parseStatements(field, value string, line int) []statement {
	var scope pattern
	if strings.HasPrefix(value, "/") || strings.HasPrefix(value, "*") {
		end := strings.IndexAny(value, " \t")
		if end < 0 {
			return nil
		}
		scope, value = compilePattern(strings.TrimRight(value[:end], ",")), value[end:]
	}
	// grobotstxt has escaped such things as no-break spaces and curly quotes.
	if unescaped, err := url.PathUnescape(value); err == nil {
		value = unescaped
	}
	var statements []statement
	for _, p := range parsePreferences(value) {
		statements = append(statements, statement{p, scope, field, line})
	}
	return statements
}

func (s *statement) String() string {
	if s.pattern.text == "" {
		return s.field + ": " + s.text
	}
	return s.field + ": " + printable(s.pattern.text) + " " + s.text
}

// A topic is the statements about one key, in order of precedence.
type topic []statement

// topicsOf sorts statements by key. Each layer counts only where the layers
// before it are silent; within one, the longest path wins and then "no".
func topicsOf(layers ...[]statement) []topic {
	var topics []topic
	for _, layer := range layers {
		// No path and "/" cover the same pages, so neither outranks the other.
		slices.SortStableFunc(layer, func(a, b statement) int {
			return cmp.Or(max(len(b.pattern.text), 1)-max(len(a.pattern.text), 1), trueFirst(a.no, b.no))
		})
		for _, s := range layer {
			switch at := slices.IndexFunc(topics, func(t topic) bool { return t[0].key == s.key }); {
			case at >= 0:
				topics[at] = append(topics[at], s)
			case s.canRefuse() || len(topics) < maxOtherKeys:
				topics = append(topics, topic{s})
			}
		}
	}
	return topics
}

func (t topic) match(page target) *statement {
	for i := range t {
		if t[i].pattern.matches(page) {
			return &t[i]
		}
	}
	return nil
}

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
