package engines

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

const noticesOpening = "adaptlab includes the following work of others. The source of each library is at the address that names it.\n"

var licenceFilePattern = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|third_party_licenses/)[^.]*(\.txt|\.md)?$`)

// notices joins the licences of Go and of each module that is in the program on some system.
func notices(ctx context.Context, goRoot string) ([]byte, error) {
	folders := map[string]string{"go.dev": goRoot}
	const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
	for _, system := range []string{"linux", "darwin", "windows"} {
		listed, err := runGo(ctx, []string{"GOOS=" + system, "GOARCH=amd64"}, "list", "-deps", "-f", format, "adaptlab")
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(listed) {
			if module, folder, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
				folders[module] = folder
			}
		}
	}
	text := bytes.NewBufferString(noticesOpening)
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		if err := writeLicences(text, module, os.DirFS(folders[module])); err != nil {
			return nil, err
		}
	}
	return text.Bytes(), nil
}

func writeLicences(text *bytes.Buffer, module string, folder fs.FS) error {
	// The patterns are well formed, so there is no error.
	top, _ := fs.Glob(folder, "*")
	nested, _ := fs.Glob(folder, "THIRD_PARTY_LICENSES/*")
	isFound := false
	for _, file := range slices.Concat(top, nested) {
		if !licenceFilePattern.MatchString(file) {
			continue
		}
		licence, err := fs.ReadFile(folder, file)
		if err != nil {
			return err
		}
		fmt.Fprintf(text, "\n======== %s: %s\n\n%s", module, file, licence)
		isFound = true
	}
	if !isFound {
		fmt.Fprintf(text, "\n======== %s\n\nIts licence is published with its source.\n", module)
	}
	return nil
}
