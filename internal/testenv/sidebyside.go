package testenv

import (
	"sync"
	"testing"
)

// SideBySide runs subtests that mostly wait at the same time, however few cores there are.
type SideBySide struct {
	sync.WaitGroup
	T *testing.T
}

// Run starts a subtest. Wait for them all before T ends.
func (s *SideBySide) Run(name string, test func(*testing.T)) {
	s.Go(func() { s.T.Run(name, test) })
}
