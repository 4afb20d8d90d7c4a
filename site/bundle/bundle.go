// Package bundle joins the pages' TypeScript and CSS into the files that browsers load.
// It runs esbuild inside the process, on embedded files, so nobody needs Node.
package bundle

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// browsers are the oldest that the pages work in. The style sheets set these limits, with features that esbuild cannot
// rewrite: color-mix() for Chrome, :has() for Firefox, and the lh unit for Safari. docs/hosting.md states them.
var browsers = []api.Engine{
	{Name: api.EngineChrome, Version: "111"},
	{Name: api.EngineFirefox, Version: "121"},
	{Name: api.EngineSafari, Version: "16.4"},
}

var loaders = map[string]api.Loader{".ts": api.LoaderTS, ".css": api.LoaderCSS}

// Entries returns the files that match a pattern, leaving out tests.
func Entries(files fs.FS, pattern string) ([]string, error) {
	matches, err := fs.Glob(files, pattern)
	return slices.DeleteFunc(matches, isTest), err
}

func isTest(name string) bool { return strings.HasSuffix(name, ".test.ts") }

// Build returns the .ts or .css file at entry, joined with all that it imports, and minified.
func Build(files fs.FS, entry string) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{entry},
		Bundle:            true,
		Format:            api.FormatESModule,
		Charset:           api.CharsetUTF8,
		Engines:           browsers,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Plugins:           []api.Plugin{readFrom(files)},
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("bundle: %s: %s", entry, api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))
	}
	return result.OutputFiles[0].Contents, nil
}

// Minify returns a script that imports nothing, made as short as it can be.
func Minify(script []byte) ([]byte, error) {
	result := api.Transform(string(script), api.TransformOptions{
		Engines:           browsers,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("bundle: %s", api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))
	}
	return result.Code, nil
}

// readFrom makes esbuild read from files, and never from the disk.
func readFrom(files fs.FS) api.Plugin {
	resolve := func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{
			Path:      path.Join(path.Dir(args.Importer), args.Path),
			Namespace: "embedded",
			// The browser fetches what url() names, such as a font.
			External: args.Kind == api.ResolveCSSURLToken,
		}, nil
	}
	load := func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		if isTest(args.Path) {
			return api.OnLoadResult{}, fmt.Errorf("%s is a test, which no page may import", args.Path)
		}
		source, err := fs.ReadFile(files, args.Path)
		return api.OnLoadResult{Contents: new(string(source)), Loader: loaders[path.Ext(args.Path)]}, err
	}
	return api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, resolve)
		build.OnLoad(api.OnLoadOptions{Filter: "."}, load)
	}}
}
