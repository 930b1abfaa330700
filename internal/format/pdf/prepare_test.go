package pdf

import "testing"

func TestOnlyAColdCacheIsAnnounced(t *testing.T) {
	if err := Prepare(t.Context()); err != nil {
		t.Fatal(err)
	}
	if !isCompiled(cacheDir()) {
		t.Skip("there is no cache folder to write to")
	}
	told := 0
	OnCompiling(func() { told++ })
	if mustParse(t, book(1)); told != 0 {
		t.Error("a wait was announced with a full cache")
	}
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	OnCompiling(func() { told++ })
	tellIfCompiling()
	if tellIfCompiling(); told != 1 {
		t.Errorf("an empty cache was announced %d times", told)
	}
}
