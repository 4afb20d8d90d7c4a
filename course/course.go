// Package course reads a course from a folder: its lessons, presets, decks, rules and recordings.
// docs/course.md describes the folder, and docs/lessons.md the format of a lesson.
package course

import (
	"html/template"
	"io/fs"
	"slices"

	"adaptlab/course/deck"
	"adaptlab/engine/filter"
	"adaptlab/examples"
)

// Course is all that was read from a course's folder, with what it keeps of the built-in course.
// It does not change once it has been read.
type Course struct {
	Title string
	// Question and About stand above the list of lessons.
	Question string
	About    template.HTML
	// Macros maps the names of TeX commands, such as \w, to what they stand for.
	Macros map[string]string
	// Convention is written into each of the course's own experiments that names none. It is empty for the lab's default.
	Convention filter.Convention

	Lessons Lessons
	Presets []examples.Group
	// Guides holds what the lab says of each preset, under the preset's name. A preset need not have one.
	Guides map[string]*Guide
	// Faults lists what is wrong in the files. What is faulty is left out, and the rest of the course works.
	Faults Faults
	// Folder is where the course was read from.
	Folder fs.FS

	decks      []readyDeck
	rules      []ruleFile
	recordings map[string]recordingFile
	// base is the course that this one adds to.
	base *Course
	// ownLessons, ownPresets and ownGuides are those that come from Folder.
	ownLessons Lessons
	ownPresets []ownPreset
	ownGuides  []ownGuide
}

// Read reads the course in a folder, which adds to the built-in one.
func Read(folder fs.FS) *Course {
	return read(folder, Builtin(), nil)
}

// read reads a course that adds to base. It takes unchanged recordings from previous, which may be nil.
func read(folder fs.FS, base, previous *Course) *Course {
	c := &Course{Folder: folder, base: base}
	settings := c.readSettings()
	c.readConvention(settings)
	c.readRecordings(previous)
	c.readRules()
	c.readPresets(settings)
	c.readLessons(settings)
	c.readGuides()
	c.readDecks(settings)
	return c
}

// OwnLessons returns the lessons that are in the course's folder.
func (c *Course) OwnLessons() Lessons { return c.ownLessons }

// Library returns the ready decks, and the lessons' figures as steps for other decks.
func (c *Course) Library() deck.Library {
	library := deck.Library{Decks: []deck.Deck{}, Lessons: []deck.LessonSteps{}}
	for _, ready := range c.decks {
		library.Decks = append(library.Decks, ready.deck)
	}
	for _, lesson := range c.Lessons {
		if lesson.Number > 0 && len(lesson.Figures) > 0 {
			library.Lessons = append(library.Lessons, lessonSteps(lesson))
		}
	}
	return library
}

// Lessons holds the numbered lessons in order, followed by the reference pages.
type Lessons []*Lesson

// Lesson returns the named lesson, or nil.
func (lessons Lessons) Lesson(name string) *Lesson {
	i := slices.IndexFunc(lessons, func(lesson *Lesson) bool { return lesson.Name == name })
	if i < 0 {
		return nil
	}
	return lessons[i]
}
