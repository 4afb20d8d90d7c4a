package uploads

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"adaptlab/dataset"
)

const recordingsPerPage = 8

// pageUploads is what one page has uploaded.
type pageUploads struct {
	recordings *lru.Cache[string, *dataset.Stored]
	lastUsed   time.Time
	expiry     *time.Timer
}

func newPageUploads(expire func()) *pageUploads {
	recordings, _ := lru.New[string, *dataset.Stored](recordingsPerPage) // It fails only for a size below 1.
	return &pageUploads{
		recordings: recordings,
		expiry:     time.AfterFunc(gracePeriod, expire),
	}
}

// touch records a use, which puts off the expiry.
func (p *pageUploads) touch() {
	p.lastUsed = time.Now()
	p.expiry.Reset(gracePeriod)
}

func (p *pageUploads) bytes() (bytes int) {
	for _, recording := range p.recordings.Values() {
		bytes += recording.Bytes()
	}
	return bytes
}
