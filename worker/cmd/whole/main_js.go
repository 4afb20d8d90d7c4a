// Command whole runs package whole in a browser.
package main

import (
	"adaptlab/worker"
	"adaptlab/worker/whole"
)

func main() { worker.Main(whole.Load) }
