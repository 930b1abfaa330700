package pace

import "time"

// A Store keeps the turns, gaps and pauses that replicas share. It knows no
// policy: every figure arrives in a Claim or a Report. Each call is atomic,
// and ends within a short time limit of the store's own, so that a caller who
// hangs up cannot leave a turn taken.
type Store interface {
	// Acquire grants claim, or says what stands in its way.
	Acquire(claim Claim) (Answer, error)
	// Release ends a turn and returns the pause that is now running.
	Release(report Report) (Pause, error)
	// Up reports whether the store answers. It turns false before a call fails.
	Up() bool
	// OnReturn has f called whenever the store is up again.
	OnReturn(f func())
}

// How long a store keeps a host after its turns, gap and pause have ended.
const (
	// KeepCounts is for a host with bad results to its name.
	KeepCounts = day
	// KeepIdle is for any other. A gap that is asked for within this time
	// still counts from the host's last page, and a caller who was served within
	// it shows that another's failures are that caller's own.
	KeepIdle = 10 * time.Minute
)

// Scopes name the records whose pauses stop a request: its host's, which holds
// for all; its origin's; and that of its caller at that origin.
type Scopes struct{ Host, Origin, Own string }

// List returns the names, widest first.
func (s Scopes) List() [3]string { return [3]string{s.Host, s.Origin, s.Own} }

// whom says in a log's words whom the pause of the named record stops.
func (s Scopes) whom(name string) string {
	return map[string]string{s.Host: "host", s.Origin: "origin", s.Own: "caller"}[name]
}

// A Claim is what one request needs of a host.
//
// Where there is a gap, pages go one at a time and the gap runs from the end of
// the last. Only then is that page known to have arrived: counted from its
// start, a slow dial would shorten the gap that the site sees.
type Claim struct {
	Scopes
	Caller      string
	URL         string        // of a page, to look for a remembered refusal
	Page        bool          // it keeps the gap and counts towards PerMinute
	Concurrency int           // how many may be held at once; 0 takes none
	Ticket      string        // names the turn taken
	Lease       time.Duration // frees the turn if no Report does
	Gap         time.Duration
	Patience    time.Duration // how much longer the request will wait
	PerMinute   int           // pages of all hosts together; 0 is no limit
}

// handBack returns the report that frees the claim's turn and does no more.
func (c Claim) handBack() Report {
	return Report{Scopes: c.Scopes, Ticket: c.Ticket, Page: c.Page}
}

// An Obstacle is what keeps a claim from being granted.
type Obstacle string

// The obstacles, in the order in which a store looks for them.
const (
	Granted    Obstacle = ""
	Remembered Obstacle = "remembered" // the URL was refused a short while ago
	Paused     Obstacle = "paused"
	Full       Obstacle = "full"    // there is no room for another host
	Busy       Obstacle = "busy"    // no turn is free
	Spacing    Obstacle = "spacing" // the gap is running
	Capped     Obstacle = "capped"  // PerMinute is used up
)

// An Answer is a store's reply to a Claim.
type Answer struct {
	Obstacle Obstacle
	Wait     time.Duration // the least time until the obstacle is gone
	Cause    string        // if Paused
	Scope    string        // if Paused: the name of the record
	Refusal  Refusal       // if Remembered
}

// A Refusal is what is remembered of a refused URL.
type Refusal struct {
	Status    int
	Challenge bool
	Vendor    string
}

// A Streak names one of a host's counts of bad results in a row.
type Streak int

// The streaks.
const (
	NoStreak Streak = iota
	Throttles
	Refusals
	Failures
)

// A Report is what the end of a turn changes.
//
// While a pause runs, Reset and Streak change nothing. Such a request was
// already on its way, so it is neither a repeat nor a recovery.
type Report struct {
	Scopes
	Ticket string // the turn to free, if any
	Page   bool   // the gap runs from now

	Caller string
	Reset  bool   // the caller was served: every streak is set to zero
	Streak Streak // grows by one, and may bring a pause by Backoff
	// Narrow has the streak count for the caller at the origin, once for each URL.
	// It counts for the origin too, unless the host serves another caller or this
	// one has been paused there before.
	Narrow  bool
	Backoff Backoff
	AtLeast time.Duration // a pause, whatever the streak
	Cause   string

	URL      string // is answered with Refusal for the time Remember, if any
	Refusal  Refusal
	Remember time.Duration
}

// pauseReport returns the report that copies a known pause.
func pauseReport(scope string, left time.Duration, cause string) Report {
	return Report{Scopes: Scopes{Host: scope}, AtLeast: left, Cause: cause}
}

// changesNothing reports whether a store need not hear of r.
func (r Report) changesNothing() bool {
	return r == Report{Scopes: r.Scopes}
}

// A Pause is the time for which a host is left alone.
type Pause struct {
	Left  time.Duration // 0 if there is none
	Added time.Duration // by the report that this answers
	Scope string        // the name of the record
	Cause string
}
