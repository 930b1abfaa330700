package main

import (
	"fmt"

	"github.com/okur-reader/okur/internal/botauth"
)

type keygenCommand struct {
	File string `arg:"" predictor:"file" help:"Where to write the key. An existing file is never overwritten."`
}

func (c *keygenCommand) Run() error {
	key, err := botauth.GenerateKey(c.File)
	if err != nil {
		return usageError{err}
	}
	fmt.Printf("Wrote the key %s to %s.\nSign with it by passing the file to --signing-key, together with --public-url.\n", key.ID, c.File)
	return nil
}
