package publish

import (
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"adaptlab/site"
	"adaptlab/site/bundle"
)

const (
	serverStatic = "/static/"
	// These two scripts are run by workers, and by no page.
	engineScript  = serverStatic + "engine.js"
	offlineScript = serverStatic + "offline.js"
)

// serverOnly lists the files of rooms and of homework.
var serverOnly = []string{"join.js", "room.css", "homework.js", "homework.css"}

// byteOrderMark tells a browser that a text is UTF-8, which a static host does not.
const byteOrderMark = "\uFEFF"

// addPages adds all that a server would send for a GET request, and then the files for use offline.
func (b *builder) addPages(files map[string]site.File, goRuntime []byte) error {
	goRuntime, err := bundle.Minify(goRuntime)
	if err != nil {
		return err
	}
	contents := map[string][]byte{}
	static := map[string][]byte{}
	for serverPath, file := range files {
		name, isStatic := strings.CutPrefix(serverPath, serverStatic)
		if slices.Contains(serverOnly, name) {
			continue
		}
		content, err := file.Content()
		if err != nil {
			return err
		}
		if serverPath == engineScript {
			content = slices.Concat(goRuntime, content)
		}
		contents[serverPath] = content
		if isStatic {
			static[name] = content
		}
	}
	b.staticFolder = "static-" + digestOf(static) + "/"

	addresses := map[string]string{}
	for serverPath := range contents {
		addresses[serverPath] = b.addressOf(serverPath, files[serverPath].ContentType)
	}
	delete(addresses, offlineScript)
	for serverPath, address := range addresses {
		content := contents[serverPath]
		switch files[serverPath].ContentType {
		case site.HTMLType:
			b.Files[address+pageFile] = b.publishedPage(content, serverPath, addresses)
		case site.TextType:
			b.Files[address] = append([]byte(byteOrderMark), content...)
		default:
			b.Files[address] = content
		}
	}
	b.addOfflineFiles(contents[offlineScript])
	return nil
}

// pageFile is the file that a static host sends for a folder's address.
const pageFile = "index.html"

// addressOf returns a file's address from the site's root. A host knows the type of a file only by its name.
func (b *builder) addressOf(serverPath, contentType string) string {
	if name, ok := strings.CutPrefix(serverPath, serverStatic); ok {
		return b.staticFolder + name
	}
	switch {
	case contentType == site.HTMLType:
		serverPath = strings.TrimSuffix(serverPath, "/") + "/"
	case contentType == site.TextType && path.Ext(serverPath) == "":
		serverPath += ".txt"
	}
	return strings.TrimPrefix(serverPath, "/")
}

// linkPattern captures the start of a tag up to an address, and then the address. The pages' templates and
// their Markdown both put an attribute in double quotes, and escape every "<" that starts no tag.
var linkPattern = regexp.MustCompile(`(<\w[^<>]* (?:href|src)=")([^"]*)`)

// addedHead stands in for the server's headers, and tells the page's script that it is published.
const addedHead = `  <meta http-equiv="Content-Security-Policy" content="%[1]s">
  <link rel="manifest" href="%[2]s">
  <link rel="stylesheet" href="%[3]s">
  <script type="application/json" id="publication">%[4]s</script>
</head>`

// publishedPage moves a page into a folder of its own, from where its links must still lead to the same things.
func (b *builder) publishedPage(page []byte, serverPath string, addresses map[string]string) []byte {
	root := "./"
	if depth := strings.Count(addresses[serverPath], "/"); depth > 0 {
		root = strings.Repeat("../", depth)
	}
	moved := linkPattern.ReplaceAllStringFunc(string(page), func(tag string) string {
		parts := linkPattern.FindStringSubmatch(tag)
		link, err := url.Parse(html.UnescapeString(parts[2]))
		if err != nil || link.IsAbs() || link.Path == "" || path.IsAbs(link.Path) {
			return tag
		}
		// Join keeps the steps of a link that leads above the root.
		target := path.Join("."+path.Dir(serverPath), link.Path)
		if address, ok := addresses[path.Clean("/"+target)]; ok && !strings.HasPrefix(target, "..") {
			target = address
		}
		link.Path = root + target
		return parts[1] + html.EscapeString(link.String())
	})
	settings, _ := json.Marshal(b.publication) // It holds only text, numbers and checked JSON.
	head := fmt.Sprintf(addedHead, site.ContentPolicy, root+manifestFile, root+b.staticFolder+"published.css", settings)
	return []byte(strings.Replace(moved, "</head>", head, 1))
}
