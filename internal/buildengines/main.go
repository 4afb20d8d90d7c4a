// Command buildengines builds what `go build -tags engines` embeds. Run it at the top of the checkout.
package main

import (
	"context"
	"log"
	"os"
	"path/filepath"

	"adaptlab/publish/engines"
)

const folder = "publish/engines/built"

func main() {
	if err := build(); err != nil {
		log.Fatal(err)
	}
}

func build() error {
	files, err := engines.Build(context.Background())
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
