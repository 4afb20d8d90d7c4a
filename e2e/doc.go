// Package e2e tests the real binary in a real browser. It finds Chrome or Chromium by itself, or
// uses the one named by ADAPTLAB_CHROME. Without one its tests skip, unless CI is set.
package e2e
