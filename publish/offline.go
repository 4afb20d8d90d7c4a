package publish

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	manifestFile = "manifest.json"
	// serviceWorkerFile is at the root, since a service worker sees only the pages at or below its own folder.
	serviceWorkerFile = "offline.js"
)

// manifestFormat lets a browser install the lab. Its addresses are relative to the manifest's own.
const manifestFormat = `{
  "name": "adaptlab: a laboratory for adaptive filters",
  "short_name": "adaptlab",
  "start_url": "./",
  "scope": "./",
  "display": "standalone",
  "background_color": "#ffffff",
  "icons": [{"src": "%sicon.svg", "type": "image/svg+xml", "sizes": "any"}]
}
`

// addOfflineFiles must come last, since the service worker lists every other file. A browser takes any change
// in that script as a new publication.
func (b *builder) addOfflineFiles(script []byte) {
	b.Files[manifestFile] = fmt.Appendf(nil, manifestFormat, b.staticFolder)
	contents := struct {
		Version string `json:"version"`
		// The content of a file in Permanent never changes while its name stays.
		Permanent  []string `json:"permanent"`
		Changeable []string `json:"changeable"`
	}{Version: digestOf(b.Files)}
	for _, name := range slices.Sorted(maps.Keys(b.Files)) {
		if b.isPermanent(name) {
			contents.Permanent = append(contents.Permanent, name)
		} else {
			contents.Changeable = append(contents.Changeable, strings.TrimSuffix(name, pageFile))
		}
	}
	list, _ := json.Marshal(contents) // It holds only text.
	b.Files[serviceWorkerFile] = fmt.Appendf(nil, "self.contents = %s;\n%s", list, script)
}

func (b *builder) isPermanent(name string) bool {
	return strings.HasPrefix(name, dataFolder) || strings.HasPrefix(name, b.staticFolder)
}
