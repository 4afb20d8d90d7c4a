package publish

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
)

// listFile marks a folder as one that was published to, and lists the files that were written there.
const listFile = "adaptlab-site.json"

type fileList struct {
	Files []string `json:"adaptlabFiles"`
}

// Folder is a place where a site may be written.
type Folder struct {
	dir string
	// written lists the files of the publication that is there. No other file is ever replaced or removed.
	written []string
}

// OpenFolder accepts a folder that is new, empty or already a published site. It changes nothing.
func OpenFolder(dir string) (Folder, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Folder{}, err
	}
	if len(entries) == 0 {
		return Folder{dir: dir}, nil
	}
	var list fileList
	text, err := fs.ReadFile(os.DirFS(dir), listFile)
	if err != nil || json.Unmarshal(text, &list) != nil || list.Files == nil {
		return Folder{}, fmt.Errorf("%s already has files in it, and adaptlab publish did not make it; name a new folder", dir)
	}
	return Folder{dir: dir, written: list.Files}, nil
}

// Write replaces the publication in the folder. Whatever else is there, such as .git or CNAME, stays.
func (f Folder) Write(files map[string][]byte) error {
	if err := os.MkdirAll(f.dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	names := slices.SortedFunc(maps.Keys(files), inWritingOrder)
	for _, name := range names {
		if _, err := root.Lstat(name); err == nil && !slices.Contains(f.written, name) {
			return fmt.Errorf("the site needs the file %s, but %s has one of its own; move that away", name, f.dir)
		}
	}
	stale := slices.DeleteFunc(slices.Clone(f.written), func(name string) bool { return slices.Contains(names, name) })
	// Until the old files have gone, the list has them too, so that the next publication can mend an interrupted one.
	if err := writeList(root, slices.Concat(names, stale)); err != nil {
		return err
	}
	for _, name := range names {
		if err := cmp.Or(root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, files[name], 0o644)); err != nil {
			return err
		}
	}
	for _, name := range stale {
		if err := removeFile(root, name); err != nil {
			return err
		}
	}
	return writeList(root, names)
}

// inWritingOrder puts each file after those that it names, since the folder may be in use while it is written.
func inWritingOrder(a, b string) int {
	rank := func(name string) int { return slices.Index([]string{pageFile, serviceWorkerFile}, path.Base(name)) }
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
}

func writeList(root *os.Root, names []string) error {
	text, err := json.MarshalIndent(fileList{Files: names}, "", "  ")
	if err != nil {
		return err
	}
	return root.WriteFile(listFile, text, 0o644)
}

// removeFile also removes the folders that it leaves empty.
func removeFile(root *os.Root, name string) error {
	if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		_ = root.Remove(folder) // This fails for a folder that is not empty.
	}
	return nil
}
