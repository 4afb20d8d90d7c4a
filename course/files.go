package course

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"adaptlab/dataset"
)

const largestText = 4 << 20

// Dir is a folder on disk. Unlike os.DirFS, it follows no link that leads out of the folder.
// It holds nothing open, so the folder can be replaced while the lab runs.
type Dir string

// Open implements fs.FS.
func (d Dir) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return root.FS().Open(name)
}

// Stat implements fs.StatFS. Without it, fs.Stat would open the file, which for a named pipe never ends.
func (d Dir) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return fs.Stat(root.FS(), name)
}

// Files lists the files in one of a course's subfolders that have one of the extensions, in the order of their
// names. A subfolder that is absent has none.
func Files(folder fs.FS, subfolder string, extensions ...string) ([]string, error) {
	entries, err := fs.ReadDir(folder, subfolder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var files []string
	for _, entry := range entries {
		if !isHidden(entry.Name()) && slices.Contains(extensions, extensionOf(entry.Name())) {
			files = append(files, path.Join(subfolder, entry.Name()))
		}
	}
	return files, explainFileError(err)
}

// files is Files for the course's own folder. It notes any fault.
func (c *Course) files(subfolder string, extensions ...string) []string {
	files, err := Files(c.Folder, subfolder, extensions...)
	c.Faults.Add(subfolder, 1, err)
	c.Faults = append(c.Faults, Misnamed(c.Folder, subfolder, extensions...)...)
	return files
}

// Misnamed reports the files that Files leaves out only because Notepad added .txt, which Windows then hides.
func Misnamed(folder fs.FS, subfolder string, extensions ...string) (faults Faults) {
	if slices.Contains(extensions, ".txt") {
		return nil
	}
	texts, _ := Files(folder, subfolder, ".txt") // The caller has had this error from Files.
	for _, file := range texts {
		if slices.Contains(extensions, extensionOf(stemOf(file))) {
			faults.Add(file, 1, errors.New("rename the file to "+stemOf(file)))
		}
	}
	return faults
}

// isHidden recognises what editors and operating systems leave beside an author's files.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~")
}

func extensionOf(file string) string {
	return strings.ToLower(path.Ext(file))
}

func stemOf(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}

var (
	fileNumberPattern = regexp.MustCompile(`^(\d+)[-_ ]+`)
	namePattern       = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)
	separatorPattern  = regexp.MustCompile(`[-_. ]+`)
)

// nameOf returns the name by which a course refers to a file: "02-Step size.md" is step-size.
func nameOf(file string) (string, error) {
	name := separatorPattern.ReplaceAllString(strings.ToLower(titleOf(file)), "-")
	if !namePattern.MatchString(name) {
		return "", errors.New("rename the file, using only the letters a to z, digits and hyphens, as in 04-modes" + path.Ext(file))
	}
	return name, nil
}

// titleOf returns the title of something whose file gives it none: "02-Step size.md" is "Step size".
func titleOf(file string) string {
	return fileNumberPattern.ReplaceAllString(stemOf(file), "")
}

// readFile reads an ordinary file of at most the given size.
func readFile(folder fs.FS, file string, largest int64) ([]byte, error) {
	info, err := fs.Stat(folder, file)
	switch {
	case err != nil:
		return nil, explainFileError(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > largest:
		return nil, fmt.Errorf("it is larger than %d MB", largest>>20)
	}
	content, err := fs.ReadFile(folder, file)
	return content, explainFileError(err)
}

// explainFileError leaves out the path, which a fault has already, and which may be one on the server's disk.
func explainFileError(err error) error {
	pathError, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fs.ErrNotExist
	}
	// Package os does not export this error.
	if strings.Contains(err.Error(), "escapes from parent") {
		return errors.New("it is a link that leads out of the course's folder; put a copy there")
	}
	return fmt.Errorf("it cannot be read: %w", pathError.Err)
}

// ReadText reads a text file of a course, in any encoding that Notepad writes. Its lines end with \n.
func ReadText(folder fs.FS, file string) (string, error) {
	content, err := readFile(folder, file, largestText)
	if err != nil {
		return "", err
	}
	content, err = dataset.ReadText(bytes.NewReader(content))
	if err == nil && !utf8.Valid(content) {
		content, err = charmap.Windows1252.NewDecoder().Bytes(content)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n"), err
}

// IsCourse reports whether a folder has any of the things that a course is made of.
func IsCourse(folder fs.FS) bool {
	parts := []string{settingsFile, guidesFile, "lessons", "homework", "presets", "decks", "rules", "data"}
	return slices.ContainsFunc(topLevel(folder), func(name string) bool { return slices.Contains(parts, name) })
}
