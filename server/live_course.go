package server

import (
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"adaptlab/course"
	"adaptlab/course/homework"
	"adaptlab/site"
)

const (
	// The course's folder is looked at no more often than this, and only while requests come.
	watchInterval = 200 * time.Millisecond
	// A page that waits for a change is answered after this long, before a proxy would give up on it.
	longestWait = 25 * time.Second
)

// edition is one state of the course's folder, with all that the server makes from it.
type edition struct {
	site   *site.Site
	router http.Handler
}

// liveCourse keeps the newest edition of the course.
type liveCourse struct {
	current atomic.Pointer[edition]
	// watcher is nil for the built-in course, which never changes.
	watcher *course.Watcher

	// mu is held by the one request that looks for changes.
	mu       sync.Mutex
	lookedAt time.Time
}

// ServeHTTP answers from the newest edition of the course.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.newestEdition().router.ServeHTTP(w, withoutDefaultPort(r))
}

// openCourse makes the first edition.
func (s *Server) openCourse() error {
	folder := s.shared.config.Course
	if folder == nil {
		return s.setEdition(builtinSite())
	}
	s.shared.course.watcher = course.NewWatcher(folder)
	return s.setEdition(site.New(s.shared.course.watcher.Course(), site.Served))
}

// setEdition makes a site the one that is served, unless it could not be built.
func (s *Server) setEdition(pages *site.Site, err error) error {
	if err != nil {
		return err
	}
	pages = pages.Clone()
	pages.AddThumbnails(s.shared.runForEveryone)
	var sheets homework.Sheets
	if secret := s.shared.config.HomeworkSecret; secret.IsSet() {
		sheets = homework.Read(pages.Course)
		if err := addHomeworkPages(pages, sheets, secret); err != nil {
			return err
		}
	}
	router, err := s.routes(pages, sheets)
	if err != nil {
		return err
	}
	for _, fault := range pages.Course.Faults.Sorted() {
		s.shared.config.Log.Warn("the course has a fault", "fault", fault.Error())
	}
	s.shared.memory.Pin(pages.Course.RecordingBytes())
	previous := s.shared.course.current.Swap(&edition{site: pages, router: router})
	if previous != nil {
		s.shared.memory.Unpin(previous.site.Course.RecordingBytes())
	}
	return nil
}

// newestEdition reads the course again if it has changed. While one request does that, the others get the last edition.
func (s *Server) newestEdition() *edition {
	live := &s.shared.course
	if live.watcher == nil || !live.mu.TryLock() {
		return live.current.Load()
	}
	defer live.mu.Unlock()
	if time.Since(live.lookedAt) < watchInterval {
		return live.current.Load()
	}
	if read := live.watcher.Course(); read != live.current.Load().site.Course {
		if err := s.setEdition(site.New(read, site.Served)); err != nil {
			s.shared.config.Log.Error("the changed course cannot be served", "error", err)
		}
	}
	live.lookedAt = time.Now()
	return live.current.Load()
}

// serveChange tells a page of the course, which gives its version, when it is out of date. The answer is true
// as soon as it is, and false if it still is not after a while.
func (s *Server) serveChange(w http.ResponseWriter, r *http.Request) {
	version := r.URL.Query().Get("version")
	deadline := time.After(longestWait)
	for s.newestEdition().site.Versions[version] {
		select {
		case <-time.After(watchInterval / 2):
			continue
		case <-deadline:
		case <-r.Context().Done():
		}
		writeJSON(w, http.StatusOK, false)
		return
	}
	writeJSON(w, http.StatusOK, true)
}
