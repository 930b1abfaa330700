package fingerprint_test

import (
	"testing"

	"github.com/okur-reader/okur/internal/html/content/model"
	"github.com/okur-reader/okur/internal/html/content/model/fingerprint"
)

func TestTheModelWasFittedToTodaysFeatures(t *testing.T) {
	got, err := fingerprint.Of(model.Trained())
	if err != nil {
		t.Fatal(err)
	}
	if want := model.Trained().Fingerprint; got != want {
		t.Errorf("the features sum to %x, and model.bin was fitted to %x: retrain as docs/training.md says", got, want)
	}
}
