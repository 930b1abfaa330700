package pace

import (
	"sync"
	"time"
)

// state joins this process's memory to the shared store, if there is one. The
// store decides while it is up. Memory follows every turn and every pause that
// this process hears of, so it can take over at any moment.
type state struct {
	local  *memory
	shared Store

	mu   sync.Mutex
	owed []Report // free the turns that the store granted before it went down
}

func newState(shared Store) *state {
	s := &state{local: newMemory(), shared: shared}
	if shared != nil {
		shared.OnReturn(s.catchUp)
	}
	return s
}

func (s *state) storeDown() bool {
	return s.shared != nil && !s.shared.Up()
}

// acquireShared is acquire with the store deciding. It reports in remote
// whether the answer is the store's, and fails if the store does.
func (s *state) acquireShared(claim Claim) (answer Answer, remote bool, err error) {
	if answer := s.local.peek(claim); answer.Obstacle != Granted {
		return answer, false, nil
	}
	answer, err = s.shared.Acquire(claim)
	switch {
	case err != nil:
		s.owe(claim.handBack()) // the store may have granted it unheard
	case answer.Obstacle == Granted:
		s.local.record(claim)
	case answer.Obstacle == Paused:
		s.local.release(pauseReport(answer.Scope, answer.Wait, answer.Cause))
	}
	return answer, true, err
}

// release ends a turn, whether the store granted it or memory did.
func (s *state) release(report Report, grantedByStore bool) Pause {
	if s.shared == nil || report.changesNothing() {
		return s.local.release(report)
	}
	pause, err := s.shared.Release(report)
	if err != nil {
		if grantedByStore {
			s.owe(Report{Scopes: report.Scopes, Ticket: report.Ticket, Page: report.Page})
		}
		return s.local.release(report)
	}
	// Only the store sees every replica's results, so only it counts them.
	if pause.Left > 0 {
		s.local.release(pauseReport(pause.Scope, pause.Left, pause.Cause))
	}
	report.Streak, report.Narrow, report.AtLeast = NoStreak, false, 0
	s.local.release(report)
	return pause
}

func (s *state) owe(report Report) {
	if report.Ticket == "" {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.owed = append(s.owed, report)
}

// catchUp tells a store that is back, perhaps empty, of the pauses known here,
// and frees the turns that ended while it was away.
func (s *state) catchUp() {
	for host, pause := range s.local.pauses() {
		if _, err := s.shared.Release(pauseReport(host, time.Until(pause.until), pause.cause)); err != nil {
			return // its next return starts over
		}
	}
	s.mu.Lock()
	owed := s.owed
	s.owed = nil
	s.mu.Unlock()
	for _, report := range owed {
		if _, err := s.shared.Release(report); err != nil {
			return // their leases free the rest
		}
	}
}
