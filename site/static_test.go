package site

import "testing"

// Bundles are built on demand, so a fault in one would otherwise wait for a user to find it.
func TestEveryBundleBuilds(t *testing.T) {
	files, err := staticFiles()
	if _, ok := files["/static/lab.js"]; err != nil || !ok {
		t.Fatalf("%d files: %v", len(files), err)
	}
	for path, file := range files {
		if content, err := file.Content(); err != nil || len(content) == 0 {
			t.Errorf("%s has %d bytes: %v", path, len(content), err)
		}
	}
}
