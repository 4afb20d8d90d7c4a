//go:build !amd64

package lanes

func vectorPaths() []*path { return nil }
