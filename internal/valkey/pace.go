package valkey

import (
	"encoding/json"
	"strconv"
	"time"

	"github.com/okur-reader/okur/internal/pace"
)

// lineGrace is how late a replica may be in asking again before it loses its
// place in a host's line.
const lineGrace = 500 * time.Millisecond

// Acquire grants claim, or says what stands in its way.
func (c *Client) Acquire(claim pace.Claim) (pace.Answer, error) {
	arg := hostArgument(map[string]any{
		"Replica":     c.replica,
		"Page":        claim.Page,
		"Concurrency": claim.Concurrency,
		"Ticket":      claim.Ticket,
		"Lease":       millis(claim.Lease),
		"Gap":         millis(claim.Gap),
		"Patience":    millis(claim.Patience),
		"PerMinute":   claim.PerMinute,
		"LineGrace":   millis(lineGrace),
	})
	var obstacle, detail string
	var wait, scope int64
	keysAndArgs := append(hostKeys(claim.Scopes, claim.URL), keyPrefix+"pages", arg)
	if err := c.run(c.scripts.acquire, keysAndArgs, &obstacle, &wait, &detail, &scope); err != nil {
		return pace.Answer{}, err
	}
	answer := pace.Answer{Obstacle: pace.Obstacle(obstacle), Wait: time.Duration(wait) * time.Millisecond}
	if answer.Obstacle == pace.Remembered {
		_ = json.Unmarshal([]byte(detail), &answer.Refusal) // Release wrote it; without it, the URL is still refused
	} else {
		answer.Cause, answer.Scope = detail, claim.List()[scope]
	}
	return answer, nil
}

// Release ends a turn and returns the pause that is now running.
func (c *Client) Release(report pace.Report) (pace.Pause, error) {
	arg := hostArgument(map[string]any{
		"Ticket":   report.Ticket,
		"Page":     report.Page,
		"Caller":   keyOf("caller", report.Caller),
		"Narrow":   report.Narrow,
		"Reset":    report.Reset,
		"Streak":   strconv.Itoa(int(report.Streak)),
		"After":    report.Backoff.After,
		"First":    millis(report.Backoff.First),
		"Longest":  millis(report.Backoff.Longest),
		"AtLeast":  millis(report.AtLeast),
		"Cause":    report.Cause,
		"Refusal":  encode(report.Refusal),
		"Remember": millis(report.Remember),
	})
	var left, added, scope int64
	var cause string
	keysAndArgs := append(hostKeys(report.Scopes, report.URL), arg)
	err := c.run(c.scripts.release, keysAndArgs, &left, &added, &cause, &scope)
	return pace.Pause{Left: time.Duration(left) * time.Millisecond, Added: time.Duration(added) * time.Millisecond, Cause: cause, Scope: report.List()[scope]}, err
}

// hostKeys returns the keys that both scripts begin with.
func hostKeys(scopes pace.Scopes, url string) []any {
	return []any{keyOf("host", scopes.Host), keyOf("host", scopes.Origin), keyOf("host", scopes.Own), keyOf("refusal", url)}
}

// hostArgument adds what host.lua needs to fields.
func hostArgument(fields map[string]any) string {
	fields["KeepCounts"], fields["KeepIdle"] = millis(pace.KeepCounts), millis(pace.KeepIdle)
	return encode(fields)
}

func encode(value any) string {
	data, _ := json.Marshal(value) // strings, numbers and booleans cannot fail
	return string(data)
}

// millis rounds up, so that no wait gets shorter.
func millis(d time.Duration) int64 {
	return (d + time.Millisecond - 1).Milliseconds()
}
