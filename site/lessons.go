package site

import (
	"html/template"
	"strings"

	"adaptlab/course"
	"adaptlab/engine/view"
)

// lessonPage is what the templates of the course are given.
type lessonPage struct {
	// Root leads back to the lab, so that the page works under any prefix.
	Root                   string
	Course                 *course.Course
	Lesson, Previous, Next *course.Lesson
	Catalogue              Catalogue
	// Version is set if the page follows edits to its course.
	Version     string
	HasHomework bool
}

var lessonFunctions = template.FuncMap{
	"join": strings.Join,
	"panels": func(figure *course.Figure) ([]string, error) {
		shown, err := view.Parse(figure.View)
		return shown.Panels, err
	},
}

// addLessonPages adds the list of lessons, and each lesson.
func (s *Site) addLessonPages() error {
	pages, err := s.Templates("lesson.html")
	if err != nil {
		return err
	}
	catalogue := CatalogueOf(s.Course)
	// A lesson has no menu of presets.
	catalogue.Groups = nil
	lessons := s.Course.Lessons
	for i, lesson := range lessons {
		page := lessonPage{Root: "../", Lesson: lesson, Catalogue: catalogue}
		if i > 0 && lesson.Number > 0 {
			page.Previous = lessons[i-1]
		}
		if i+1 < len(lessons) && lessons[i+1].Number > 0 {
			page.Next = lessons[i+1]
		}
		if err := s.addCoursePage("/lessons/"+lesson.Name, pages, page); err != nil {
			return err
		}
		s.AddImages(lesson.Images)
	}
	return s.AddLessonList(false)
}

// AddLessonList adds the page that lists the lessons, in place of any that there was.
func (s *Site) AddLessonList(hasHomework bool) error {
	page, err := s.Templates("course.html")
	if err != nil {
		return err
	}
	return s.addCoursePage("/lessons", page, lessonPage{Root: "./", Course: s.Course, HasHomework: hasHomework})
}

// addCoursePage adds a page that follows edits.
func (s *Site) addCoursePage(path string, page *template.Template, data lessonPage) (err error) {
	data.Version, err = s.addVersion(page, data, nil)
	if err != nil {
		return err
	}
	return s.AddPage(path, page, data)
}

// AddImages adds the pictures that a lesson or a sheet shows.
func (s *Site) AddImages(images map[string]course.Image) {
	for address, image := range images {
		file := fixedFile(image.ContentType, image.Content)
		file.IsFromCourse = true
		s.Files["/"+address] = file
	}
}
