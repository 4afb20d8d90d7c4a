// Package homework sets and marks sheets: lessons whose values differ from student to student.
// docs/sheets.md describes their format.
//
// A Sheet is the instructor's file, and a Copy is that sheet with one student's values. All that a browser is
// ever sent is a SheetPage, a Trial, the data of a question or a reading of what was typed.
// Each is built up from what a student may see, and is never a fuller thing with parts removed.
package homework

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"adaptlab/course"
	"adaptlab/engine/param"
)

// Sheet is one file of a course's homework/ folder. It does not change once it has been read.
type Sheet struct {
	// Name is the last part of the sheet's address.
	Name     string
	File     string
	Title    string
	Question string
	// OutOf is the sum of the questions' marks.
	OutOf float64
	// IsShipped is true of a sheet that comes with the lab, unless the course is the lab's own.
	IsShipped bool
	Images    map[string]course.Image
	// Faults may quote what is hidden, so they must never be sent to a browser.
	Faults course.Faults

	course *course.Course
	head   head
	source course.Source
	// body is the file with its head blanked out, so that its lines keep their numbers.
	body string
}

// head is the YAML at the top of a sheet.
type head struct {
	Title    string
	Question string
	// Minutes is accepted so that a lesson can be made into a sheet, but it is not shown.
	Minutes int
	Values  map[string]valueSpec
	Hidden  map[string]valueSpec
}

// Sheets lists a course's own sheets, and then those that come with the lab.
type Sheets []*Sheet

// exampleSecret draws the values with which a sheet is read and checked.
var exampleSecret = Secret{key: []byte("for checking sheets")}

// Read reads a course's sheets. One of its own replaces a shipped one of the same name.
func Read(c *course.Course) Sheets {
	sheets := readFolder(c)
	if c == course.Builtin() {
		return sheets
	}
	for _, shipped := range readFolder(course.Builtin()) {
		if sheets.Named(shipped.Name) == nil {
			shipped.IsShipped = true
			sheets = append(sheets, shipped)
		}
	}
	return sheets
}

func readFolder(c *course.Course) (sheets Sheets) {
	const folder = "homework"
	files, err := course.Files(c.Folder, folder, ".md")
	if err != nil {
		unreadable := &Sheet{File: folder}
		unreadable.Faults.Add(folder, 1, err)
		return Sheets{unreadable}
	}
	for _, file := range files {
		sheet := readSheet(c, file)
		if other := sheets.Named(sheet.Name); other != nil {
			sheet.Faults.Add(file, 1, fmt.Errorf("its name, %q, is also that of %s", sheet.Name, other.File))
			sheet.Name = ""
		}
		sheets = append(sheets, sheet)
	}
	for _, fault := range course.Misnamed(c.Folder, folder, ".md") {
		sheets = append(sheets, &Sheet{File: fault.File, Faults: course.Faults{fault}})
	}
	return sheets
}

func readSheet(c *course.Course, file string) *Sheet {
	empty := c.ParseLesson(file, "", nil)
	s := &Sheet{Name: empty.Name, File: file, Title: empty.Title, Faults: empty.Faults, course: c}
	text, err := course.ReadText(c.Folder, file)
	if err == nil {
		s.source, s.body, err = course.ReadHead(file, text, &s.head)
	}
	s.Faults.Add(file, 1, err)
	if len(s.Faults) > 0 {
		return s
	}
	example, faults := s.makeCopy(draws{secret: exampleSecret, sheet: s.Name, student: "example"}, ownProblem)
	if len(faults) > 0 {
		s.Faults = faults
		return s
	}
	s.Title = cmp.Or(s.head.Title, example.lesson.Title)
	s.Question = s.head.Question
	s.Images = example.lesson.Images
	for _, b := range example.blocks {
		if b.question != nil {
			s.OutOf += b.question.marks
		}
	}
	return s
}

// Named returns the sheet that has this name, or nil.
func (sheets Sheets) Named(name string) *Sheet {
	i := slices.IndexFunc(sheets, func(sheet *Sheet) bool { return sheet.Name == name })
	if i < 0 || name == "" {
		return nil
	}
	return sheets[i]
}

// Own returns the sheets that are in the course's folder.
func (sheets Sheets) Own() Sheets {
	return slices.DeleteFunc(slices.Clone(sheets), func(sheet *Sheet) bool { return sheet.IsShipped })
}

// Version changes whenever the sheets do. It is keyed, so that nobody can test guesses at their text against it.
func (sheets Sheets) Version(secret Secret) string {
	var texts []any
	for _, sheet := range sheets {
		texts = append(texts, sheet.File, sheet.head, sheet.body, sheet.Faults, slices.Sorted(maps.Keys(sheet.Images)))
	}
	return draws{secret: secret}.stamp(writeValue(texts))
}

// Copy is a sheet with one student's values.
type Copy struct {
	Sheet *Sheet
	// Student is the id in its normal form.
	Student string

	draws draws
	// values has both the given values and the hidden ones.
	values, given values
	lesson        *course.Lesson
	blocks        []*block
}

// These are the prefixes of the labels under which a copy's hidden values and its seed are drawn.
const (
	ownProblem      = "hidden"
	practiceProblem = "practice"
)

// SheetError is a fault of a sheet, and not of what a student sent. Its text is only for the instructor.
type SheetError struct{ Faults course.Faults }

func (e SheetError) Error() string { return e.Faults[0].Error() }

// For returns a student's copy of the sheet.
func (s *Sheet) For(secret Secret, typedID string) (*Copy, error) {
	if !secret.IsSet() {
		return nil, param.Errorf("", "homework is turned off, since the lab has no secret")
	}
	student, err := NormalID(typedID)
	if err != nil {
		return nil, err
	}
	return s.copyOrError(draws{secret: secret, sheet: s.Name, student: student}, ownProblem)
}

// practice returns a copy with the same given values, but with other hidden values and another seed.
func (c *Copy) practice() (*Copy, error) { return c.Sheet.copyOrError(c.draws, practiceProblem) }

func (s *Sheet) copyOrError(source draws, problem string) (*Copy, error) {
	if len(s.Faults) > 0 {
		return nil, SheetError{s.Faults}
	}
	made, faults := s.makeCopy(source, problem)
	if len(faults) > 0 {
		return nil, SheetError{faults}
	}
	return made, nil
}

func (s *Sheet) makeCopy(source draws, problem string) (_ *Copy, faults course.Faults) {
	given, err := drawValues(s.head.Values, nil, source, "value")
	faults.Add(s.File, 1, s.source.Locate(param.Within("values", err)))
	if err != nil {
		return nil, faults
	}
	hidden, err := drawValues(s.head.Hidden, given, source, problem)
	faults.Add(s.File, 1, s.source.Locate(param.Within("hidden", err)))
	if err != nil {
		return nil, faults
	}
	text, tokens, faults := fillIn(s.File, s.body, given, hidden)
	if len(faults) > 0 {
		return nil, faults
	}
	const seeds = 1 << 53
	reader := &blockReader{tokens: tokens, seed: source.below(seeds, "seed "+problem)}
	lesson := s.course.ParseLesson(s.File, text, reader.readers())
	if len(lesson.Faults) > 0 {
		return nil, lesson.Faults
	}
	made := &Copy{
		Sheet:   s,
		Student: source.student,
		draws:   source,
		values:  merged(given, hidden),
		given:   given,
		lesson:  lesson,
		blocks:  reader.blocks,
	}
	return made, tokens.misplaced(s.File).Sorted()
}

// Stamp goes into the hand-in. Its first half depends on the secret and the id, and its second on the values too.
func (c *Copy) Stamp() string {
	return c.draws.stamp("student") + "-" + c.draws.stamp("values "+writeValue(map[string]any(c.values)))
}

func (c *Copy) block(name string) (*block, error) {
	if found := findBlock(c.blocks, name); found != nil {
		return found, nil
	}
	return nil, param.Errorf("", "this sheet has no part called %s; load the page again", param.Quote(name))
}

// sheetError blames the sheet for what went wrong in one of its blocks.
func (b *block) sheetError(err error) error {
	var faults course.Faults
	faults.Add(b.source.File, b.source.Line, b.source.Locate(err))
	return SheetError{faults}
}
