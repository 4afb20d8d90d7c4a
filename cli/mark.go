package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"adaptlab/course"
	"adaptlab/course/homework"
)

type markCommand struct {
	Folder  string   `arg:"" name:"dir" help:"The course's folder."`
	HandIns []string `arg:"" name:"hand-in" help:"Hand-ins, folders of them, or the zip from your course's site."`
	Output  string   `default:"marks" placeholder:"FOLDER" env:"-" help:"Where to write the gradebook and the feedback. By default, marks."`
}

// Help adds to the text of --help.
func (*markCommand) Help() string {
	return "It needs the secret with which the homework was served, in the environment variable " + homework.SecretVariable + "."
}

func (c *markCommand) Run(ctx context.Context, streams Streams) error {
	secret, err := homework.NewSecret(os.Getenv(homework.SecretVariable))
	if err != nil {
		return inputError{fmt.Errorf("%w. Use the one that the lab had when the students worked", err)}
	}
	folder, err := courseFolder(c.Folder)
	if err != nil {
		return inputError{fmt.Errorf("%w. Name the course's folder first, and then the hand-ins", err)}
	}
	var inbox homework.Inbox
	for _, path := range c.HandIns {
		if err := inbox.Add(path, c.Output); err != nil {
			return inputError{err}
		}
	}
	own := course.Read(folder)
	progress := markingProgress(streams.Err, len(inbox.Files))
	books, problems, err := homework.Read(own).MarkAll(inbox.Files, secret, homework.NewLab(ctx, own), progress)
	if err != nil {
		return err
	}
	problems = slices.Concat(inbox.Problems, problems)

	var summary bytes.Buffer
	for _, problem := range problems {
		fmt.Fprintln(&summary, homework.Printable("Not marked: "+problem.Path+": "+problem.Reason))
	}
	for _, book := range books {
		output := filepath.Join(c.Output, book.Sheet.Name)
		doubt := doubtAbout(book)
		if doubt != "" {
			// These marks must not take the place of good ones.
			output = filepath.Join(output, "doubtful")
		}
		if err := writeGradebook(book, output); err != nil {
			return err
		}
		summarise(&summary, book, output)
		if doubt != "" {
			fmt.Fprintf(&summary, "Do not use these marks yet: %s.\n", doubt)
		}
	}
	if _, err := streams.Out.Write(summary.Bytes()); err != nil {
		return err
	}
	if len(books) == 0 {
		return errors.New("there was no hand-in that could be marked")
	}
	if err := os.WriteFile(filepath.Join(c.Output, "report.txt"), summary.Bytes(), 0o600); err != nil {
		return err
	}
	if slices.ContainsFunc(books, func(book homework.Gradebook) bool { return doubtAbout(book) != "" }) {
		return errors.New("some marks are doubtful")
	}
	return nil
}

// markingProgress keeps a count on the terminal. Anywhere else, it prints a line now and then.
func markingProgress(w io.Writer, all int) func(done int) {
	const linePeriod = 50
	inPlace := isTerminal(w)
	return func(done int) {
		if inPlace {
			_, _ = fmt.Fprintf(w, "\rmarked %d of %d", done, all)
		} else if done%linePeriod == 0 || done == all {
			_, _ = fmt.Fprintf(w, "marked %d of %d\n", done, all)
		}
		if inPlace && done == all {
			_, _ = fmt.Fprintln(w)
		}
	}
}

func writeGradebook(book homework.Gradebook, folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	for _, paper := range book.Papers {
		if err := writeWhole(filepath.Join(folder, "feedback-"+paper.Student+".html"), paper.WriteFeedback); err != nil {
			return err
		}
	}
	return writeWhole(filepath.Join(folder, "gradebook.csv"), book.WriteCSV)
}

// writeWhole leaves an earlier file as it is if the new one cannot be made.
func writeWhole(path string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return os.WriteFile(path, content.Bytes(), 0o600)
}

func summarise(summary *bytes.Buffer, book homework.Gradebook, folder string) {
	var sum, outOf float64
	for _, paper := range book.Papers {
		var earned float64
		earned, outOf = paper.Total()
		sum += earned
		for _, note := range paper.Notes {
			fmt.Fprintln(summary, homework.Printable("Look at "+paper.Student+": "+note))
		}
	}
	students := len(book.Papers)
	fmt.Fprintf(summary, "%s: %d marked, with a mean of %.1f out of %v. The gradebook and the feedback are in %s\n",
		book.Sheet.Name, students, sum/float64(students), outOf, folder)
	pages, _ := fs.Glob(os.DirFS(folder), "feedback-*.html") // The pattern is well formed.
	if earlier := len(pages) - students; earlier > 0 {
		const advice = "That folder also has earlier feedback, for %d more. For one gradebook of everybody, name all the hand-ins at once.\n"
		fmt.Fprintf(summary, advice, earlier)
	}
}

// doubtAbout says why most of a class was marked against numbers that it was not given, or else returns "".
func doubtAbout(book homework.Gradebook) string {
	otherStamps, otherValues := 0, 0
	for _, paper := range book.Papers {
		if paper.HasOtherStamp {
			otherStamps++
		}
		if paper.HasOtherValues {
			otherValues++
		}
	}
	switch {
	case 2*otherStamps > len(book.Papers):
		return "most of the files were not made with the secret in " + homework.SecretVariable
	case 2*otherValues > len(book.Papers):
		return "most of the files were made with other values. Put back those that " + book.Sheet.File + " had, and mark again"
	}
	return ""
}
