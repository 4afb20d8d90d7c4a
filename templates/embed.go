// Package templates holds the pages.
package templates

import "embed"

// Files is all of them.
//
//go:embed *.html
var Files embed.FS
