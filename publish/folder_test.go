package publish_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"adaptlab/publish"
)

func write(dir string, names ...string) error {
	folder, err := publish.OpenFolder(dir)
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for _, name := range names {
		files[name] = []byte("published")
	}
	return folder.Write(files)
}

func addOwnFile(t *testing.T, dir, name string) {
	t.Helper()
	if err := os.CopyFS(dir, fstest.MapFS{name: {Data: []byte("mine")}}); err != nil {
		t.Fatal(err)
	}
}

func expectOwnFile(t *testing.T, dir, name string) {
	t.Helper()
	if content, err := os.ReadFile(filepath.Join(dir, name)); string(content) != "mine" {
		t.Errorf("%s has become %q: %v", name, content, err)
	}
}

func TestAFolderThatWasNotPublishedToIsRefused(t *testing.T) {
	for _, name := range []string{"index.html", ".git/config", "adaptlab-site.json"} {
		dir := t.TempDir()
		addOwnFile(t, dir, name)
		if write(dir, "index.html") == nil || write(filepath.Join(dir, name), "index.html") == nil {
			t.Errorf("%s, or its folder, was written to", name)
		}
		expectOwnFile(t, dir, name)
	}
}

func TestANewPublicationReplacesOnlyTheOldOne(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "site")
	if err := write(dir, "index.html", "lessons/old/index.html"); err != nil {
		t.Fatal(err)
	}
	addOwnFile(t, dir, "CNAME")
	if err := write(dir, "index.html", "data/new.bin"); err != nil {
		t.Fatal(err)
	}
	var found []string
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		found = append(found, name)
		return err
	})
	if want := []string{".", "CNAME", "adaptlab-site.json", "data", "data/new.bin", "index.html"}; !slices.Equal(found, want) {
		t.Errorf("the folder has %v, and not %v", found, want)
	}
	if write(dir, "CNAME") == nil {
		t.Error("a file that was added by hand was not protected")
	}
	expectOwnFile(t, dir, "CNAME")
}
