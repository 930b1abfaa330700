//go:build !linux

package capacity

// Demote does nothing on this system.
func Demote(int64) {}

// WeighAsOne does nothing on this system.
func WeighAsOne(int) {}
