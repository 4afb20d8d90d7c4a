package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"adaptlab/course"
	"adaptlab/course/homework"
)

type courseCommand struct {
	New   courseNewCommand   `cmd:"" help:"Write a small course to start from."`
	Check courseCheckCommand `cmd:"" help:"List each fault of a course, with its file and line."`
}

type courseNewCommand struct {
	Dir string `arg:"" help:"A folder that is new or empty."`
}

const newCourseAdvice = `Wrote a course in %[1]s. To see it, run

    adaptlab serve --course "%[1]s"

and open Lessons. Then edit lessons/01-handout.md: the page follows as you save.
To try homework/first.md too, first put a secret of 16 or more characters in the environment variable %[2]s.
Three longer sheets are in example-sheets. To adapt one, move it into homework.
`

func (c *courseNewCommand) Run(streams Streams) error {
	entries, err := os.ReadDir(c.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return inputError{err}
	}
	if len(entries) > 0 {
		return inputError{fmt.Errorf("%s already has files in it; name a new folder", c.Dir)}
	}
	if err := os.CopyFS(c.Dir, course.Starter()); err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(c.Dir, "example-sheets"), course.ExampleSheets()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(streams.Out, newCourseAdvice, c.Dir, homework.SecretVariable)
	return err
}

type courseCheckCommand struct {
	Dir string `arg:"" help:"The course's folder."`
}

func (c *courseCheckCommand) Run(ctx context.Context, streams Streams) error {
	folder, err := courseFolder(c.Dir)
	if err != nil {
		return err
	}
	own := course.Read(folder)
	sheets := homework.Read(own).Own()
	faults := append(own.Check(ctx), sheets.Check(homework.NewLab(ctx, own))...)
	if err := ctx.Err(); err != nil {
		return err
	}
	if len(faults) == 0 {
		_, err := fmt.Fprintln(streams.Out, contents(own, sheets)+"The course has no faults.")
		return err
	}
	if _, err := fmt.Fprint(streams.Out, faults); err != nil {
		return err
	}
	if len(faults) == 1 {
		return errors.New("the course has 1 fault")
	}
	return fmt.Errorf("the course has %d faults", len(faults))
}

// contents lists the pages that were checked, so that an author notices a file that was not read.
func contents(own *course.Course, sheets homework.Sheets) string {
	var lines []string
	for _, lesson := range own.OwnLessons() {
		lines = append(lines, fmt.Sprintf("%s is at /lessons/%s.\n", lesson.File, lesson.Name))
	}
	for _, sheet := range sheets {
		lines = append(lines, fmt.Sprintf("%s is at /homework/%s, and is marked out of %g.\n", sheet.File, sheet.Name, sheet.OutOf))
	}
	return strings.Join(lines, "")
}

// courseFolder refuses a path that holds no course, which would otherwise pass as one that adds nothing.
func courseFolder(dir string) (fs.FS, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, inputError{fmt.Errorf("the course's folder cannot be read: %w", err)}
	}
	folder := course.Dir(dir)
	if !course.IsCourse(folder) {
		return nil, inputError{fmt.Errorf("%s holds no course: it has no course.yaml, and no folder such as lessons. To start one, run adaptlab course new", dir)}
	}
	return folder, nil
}
