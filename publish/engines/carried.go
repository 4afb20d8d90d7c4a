//go:build engines

package engines

import (
	"context"
	_ "embed"
)

var (
	//go:embed built/sliders
	carriedSliders []byte
	//go:embed built/whole
	carriedWhole []byte
	//go:embed built/runtime
	carriedRuntime []byte
	//go:embed built/notices
	carriedNotices []byte
)

// Get returns the files that this program carries.
func Get(context.Context) (Files, error) {
	return Files{Sliders: carriedSliders, Whole: carriedWhole, Runtime: carriedRuntime, Notices: carriedNotices}, nil
}
