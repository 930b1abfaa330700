// Package quota knows the API keys, and meters what each of them uses.
package quota

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"maps"
	"strings"

	"github.com/okur-reader/okur/internal/watch"
)

// A Key is the name and the limits of an API key. It does not hold the secret.
// A nil limit is no limit, and a limit of 0 allows nothing.
type Key struct {
	Name          string
	RatePerMinute *int // calls
	DailySearches *int
	DailyPages    *int
	// Metrics lets its holder see the figures, which name every key and its usage.
	Metrics bool
}

// Keys finds keys by their secret. It is safe for concurrent use.
type Keys struct {
	current func() keySet
}

// A keySet is indexed by the hash of each secret, so that the time a lookup
// takes says nothing of how near a guess came.
type keySet map[[sha256.Size]byte]Key

// NewKeys returns the keys in list, which may do everything and are named key-1,
// key-2 and so on, together with those in file, unless that is "". Until ctx
// ends, a change to the file applies within 2 s; a broken one is logged and
// the last good keys stay.
func NewKeys(ctx context.Context, list []string, file string, logger *slog.Logger) (*Keys, error) {
	listed := keySet{}
	for i, secret := range list {
		if secret = strings.TrimSpace(secret); secret != "" {
			listed[hash(secret)] = Key{Name: fmt.Sprintf("key-%d", i+1), Metrics: true}
		}
	}
	if file == "" {
		return &Keys{current: func() keySet { return listed }}, nil
	}
	current, err := watch.File(ctx, file, func(data []byte) (keySet, error) {
		keys := maps.Clone(listed)
		return keys, keys.addFile(data)
	}, logger)
	if err != nil {
		return nil, fmt.Errorf("read API keys: %w", err)
	}
	return &Keys{current: current}, nil
}

// Find returns the key that has this secret.
func (k *Keys) Find(secret string) (Key, bool) {
	key, ok := k.current()[hash(secret)]
	return key, ok
}

func hash(secret string) [sha256.Size]byte {
	return sha256.Sum256([]byte(secret))
}
