package robotscache

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jimsmart/grobotstxt"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxBytes is how much of a robots.txt is parsed (RFC 9309 2.5). Hand over
	// at least one byte more of a longer file, so that the cut can be seen.
	MaxBytes = 512_000

	projectToken = "okur"
	// maxQuoted bounds a site's text in a Decision or a Verdict.
	maxQuoted = 150
	// maxDelay only keeps sums of times from overflowing.
	maxDelay = 100 * 365 * 24 * time.Hour
)

// Parse compiles a robots.txt for the bot called botName, or Okur if that is
// empty. Sites can address only a name made of letters, "-" and "_". A refusal
// addressed to Okur holds under any name. Lines that cannot be understood are
// skipped, and so is everything from the line that crosses MaxBytes.
func Parse(body []byte, botName string) *Rules {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), body[:min(len(body), MaxBytes)])
	if len(body) > MaxBytes {
		text = text[:bytes.LastIndexAny(text, "\r\n")+1]
	}
	c := collector{token: cmp.Or(strings.ToLower(botName), projectToken), run: 1 << anyBot}
	grobotstxt.Parse(string(text), &c)
	return c.compile()
}

// productToken returns the name that a User-agent value gives: "okur" for "Okur/1.0".
func productToken(value string) string {
	end := strings.IndexFunc(value, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && r != '-' && r != '_'
	})
	if end >= 0 {
		value = value[:end]
	}
	return strings.ToLower(value)
}

// An audience is whom a group addresses, of the names that concern this bot.
type audience uint8

const (
	anyBot audience = iota
	thisBot
	okurBot // only when the bot has another name
	audiences
)

// A section is everything that the file says to one audience.
type section struct {
	named      bool
	rules      []rule
	statements []statement
	delay      time.Duration
	hasDelay   bool
}

// A collector receives the lines of a file from grobotstxt.
type collector struct {
	token    string
	sections [audiences]section
	license  string

	// Rules bind their whole group. Signals and Crawl-delay bind only the latest
	// run of User-agent lines. Both are sets with a bit per audience.
	group, run     uint8
	groupNumber    int
	inGroup, inRun bool // whether a User-agent line would join the current one
}

func (*collector) HandleRobotsStart()        {}
func (*collector) HandleRobotsEnd()          {}
func (*collector) HandleSitemap(int, string) {}

func (c *collector) HandleUserAgent(_ int, value string) {
	if !c.inGroup {
		c.group = 0
		c.groupNumber++
	}
	if !c.inRun {
		c.run = 0
	}
	c.inGroup, c.inRun = true, true

	var named audience
	switch token := productToken(value); {
	case value == "*" || strings.HasPrefix(value, "* ") || strings.HasPrefix(value, "*\t"):
		named = anyBot
	case token == c.token:
		named = thisBot
	case token == projectToken:
		named = okurBot
	default:
		return
	}
	c.sections[named].named = true
	c.group |= 1 << named
	c.run |= 1 << named
}

func (c *collector) HandleAllow(line int, value string)    { c.addRule(line, value, true) }
func (c *collector) HandleDisallow(line int, value string) { c.addRule(line, value, false) }

func (c *collector) addRule(line int, value string, allow bool) {
	c.inGroup, c.inRun = false, false
	if value == "" || c.group == 0 {
		return
	}
	value = repairEscapes(value)
	r := rule{pattern: compilePattern(value), line: line, group: c.groupNumber, allow: allow}
	r.written = r.pattern.text
	if value != r.written || len(value) > maxQuoted {
		r.written = printable(value)
	}
	c.each(c.group, func(s *section) { s.rules = append(s.rules, r) })
}

func (c *collector) HandleUnknownAction(line int, key, value string) {
	value = repairEscapes(value)
	switch withoutTypos(key) {
	case "crawl-delay":
		c.inRun = false
		if delay, ok := parseDelay(value); ok {
			c.each(c.run, func(s *section) { s.delay, s.hasDelay = max(s.delay, delay), true })
		}
	case "content-signal":
		c.addStatements(parseStatements(contentSignal, value, line))
	case "content-usage":
		c.addStatements(parseStatements(contentUsage, value, line))
	case "license":
		if c.license == "" && value != "" && !strings.ContainsAny(value, " \t") {
			c.license = "license=" + printable(value)
		}
	}
}

// withoutTypos reads "Crawl delay" and "Content_Signals" as they were meant.
func withoutTypos(key string) string {
	words := strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
	return strings.TrimSuffix(strings.Join(words, "-"), "s")
}

func (c *collector) addStatements(statements []statement) {
	c.inRun = false
	c.each(c.run, func(s *section) { s.statements = append(s.statements, statements...) })
}

func (c *collector) each(set uint8, do func(*section)) {
	for a := range audiences {
		if set&(1<<a) != 0 {
			do(&c.sections[a])
		}
	}
}

func (c *collector) compile() *Rules {
	everyone, own, okur := c.sections[anyBot], c.sections[thisBot], c.sections[okurBot]
	if !own.named {
		own.rules = everyone.rules
	}
	if !own.hasDelay {
		own.delay = everyone.delay
	}
	refusals := func(t topic) bool { return !slices.ContainsFunc(t, func(s statement) bool { return s.no }) }
	return &Rules{
		own:     policy{byPrecedence(own.rules), topicsOf(own.statements, everyone.statements), own.delay},
		okur:    policy{byPrecedence(okur.rules), slices.DeleteFunc(topicsOf(okur.statements), refusals), okur.delay},
		license: c.license,
	}
}

// byPrecedence orders rules longest first, then by group, with a group's Allow ahead of its Disallow.
func byPrecedence(rules []rule) []rule {
	slices.SortFunc(rules, func(a, b rule) int {
		return cmp.Or(len(b.pattern.text)-len(a.pattern.text), a.group-b.group, trueFirst(a.allow, b.allow), a.line-b.line)
	})
	return rules
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// parseDelay reads decimal seconds, also as "10s" or "0,5".
func parseDelay(value string) (time.Duration, bool) {
	number := strings.TrimRight(strings.ToLower(value), "second ;")
	seconds, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	if err != nil || seconds < 0 || math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return 0, false
	}
	return time.Duration(min(seconds, maxDelay.Seconds()) * float64(time.Second)), true
}

// repairEscapes undoes a fault of grobotstxt v1.0.3. It upper-cases an escape by
// clearing a bit in both characters, which turns digits into the bytes 0x10 to 0x19.
func repairEscapes(value string) string {
	if !strings.Contains(value, "%") {
		return value
	}
	repaired := []byte(value)
	for i, c := range repaired {
		if 0x10 <= c && c <= 0x19 && strings.Contains(value[max(0, i-2):i], "%") {
			repaired[i] |= 0x20
		}
	}
	return string(repaired)
}

// printable returns a bounded copy of a site's text, in visible ASCII.
func printable(s string) string {
	out := []byte(s[:min(len(s), maxQuoted)])
	for i, c := range out {
		if c < ' ' || c > '~' {
			out[i] = '?'
		}
	}
	if len(s) > maxQuoted {
		copy(out[maxQuoted-3:], "...")
	}
	return string(out)
}
