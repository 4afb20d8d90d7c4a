package e2e

import (
	"testing"

	"adaptlab/course"
)

func TestTheLabInWebKit(t *testing.T) {
	tab := startWebKit(t)
	tab.openLab(startLab(t).addr)
	tab.tryTheOpeningPage()
	if notice := remoteValue[string](tab, `document.querySelector('#connection').textContent`); notice != "" {
		t.Errorf("the page has no socket: %s", notice)
	}
}

func TestALessonInWebKit(t *testing.T) {
	tab := startWebKit(t)
	tab.workThroughLesson(startLab(t).addr, course.Builtin().Lessons.Lesson("modes"))
}
