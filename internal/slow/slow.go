// Package slow lets tests leave their long work to .ci/full, which sets ADAPTLAB_SLOW.
package slow

import (
	"os"
	"testing"
)

// Wanted reports whether a test should try every case, and not only a sample.
func Wanted() bool { return os.Getenv("ADAPTLAB_SLOW") != "" }

// SkipUnlessWanted skips a test that is slow as a whole.
func SkipUnlessWanted(t testing.TB) {
	t.Helper()
	if !Wanted() {
		t.Skip("set ADAPTLAB_SLOW to run it")
	}
}
