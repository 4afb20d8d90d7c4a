//go:build !engines

package engines

import "context"

// Get builds the files, since this program does not carry them.
func Get(ctx context.Context) (Files, error) { return Build(ctx) }
