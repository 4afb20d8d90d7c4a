package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"adaptlab/course"
)

func TestTheLabInFirefox(t *testing.T) {
	tab, firefox := startFirefox(t, firefoxLight)
	tab.openLab(startLab(t).addr)
	const scrolls = `[document.documentElement, document.querySelector('aside')].some((part) => part.scrollHeight > part.clientHeight)`
	if remoteValue[bool](tab, scrolls) {
		t.Error("the opening page scrolls")
	}
	tab.tryTheOpeningPage()

	tab.redraw(func() { tab.run(`probe.choose('#presets', 'stability-map')`) })
	tab.redraw(func() { tab.run(`probe.choose('figure:last-child .title', 'bowl')`) })
	tab.inspect("map")
	firefox.resize(360, 740)
	tab.inspect("phone")
	if remoteValue[bool](tab, `[...document.querySelectorAll('figcaption')].some((legend) => legend.scrollWidth > legend.clientWidth)`) {
		t.Error("a legend does not wrap")
	}
}

func TestALessonInFirefox(t *testing.T) {
	tab, firefox := startFirefox(t, firefoxDark)
	lesson := course.Builtin().Lessons.Lesson("modes")
	tab.workThroughLesson(startLab(t).addr, lesson)

	tab.run(`addEventListener('beforeprint', lesson.notePrinted)`)
	tab.save("lesson.pdf", firefox.printToPDF())
	printed := remoteValue[[]bool](tab, `lesson.printed`)
	if len(printed) != len(lesson.Figures) || slices.Contains(printed, false) {
		t.Errorf("figures that were drawn for printing: %v", printed)
	}
}

// After each failed handshake Firefox delays the next for longer. A page that tried sockets
// through an outage of this length would then wait up to a minute for one.
func TestALongOutageInFirefox(t *testing.T) {
	const outage = 150 * time.Second
	tab, _ := startFirefox(t, firefoxLight)
	lab := startServer(t, "127.0.0.1:0")
	tab.openLab(lab.addr)
	tab.run(`(() => {
		const notice = document.querySelector('#connection');
		window.notices = [];
		new MutationObserver(() => notices.push(notice.textContent)).observe(notice, {childList: true, characterData: true, subtree: true});
	})()`)

	if err := lab.stop(); err != nil {
		t.Fatal(err)
	}
	tab.waitFor(`notices.length > 0`)
	tab.drag(stepSlider, 110)
	time.Sleep(outage)
	tab.inspect("offline")

	tab.redraw(func() { startServer(t, lab.addr) })
	tab.waitFor(`notices.at(-1) === '' && document.querySelector('#sentence').textContent.includes('diverge')`)
	tab.inspect("back")
	if sockets := remoteValue[int](tab, `lesson.sockets`); sockets != 2 {
		t.Errorf("the page opened %d sockets; want one before the outage, and one after it", sockets)
	}
	if said := remoteValue[string](tab, `notices.join(' ')`); strings.Contains(said, "blocks") {
		t.Errorf("the page said: %s", said)
	}
}
