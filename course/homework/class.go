package homework

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"adaptlab/engine/param"
	"adaptlab/internal/guard"
)

// Paper is one hand-in with its marks.
type Paper struct {
	File
	Sheet *Sheet
	// Student is the id in its normal form.
	Student string
	Marks   []Mark
	// Notes are for the instructor, and are not in the student's feedback.
	Notes []string
	// HasOtherStamp is true if the file was made with another secret, or for another id.
	HasOtherStamp bool
	// HasOtherValues is true if the sheet's values have changed since the file was made.
	HasOtherValues bool

	stamp string
}

// Total returns the marks that were earned, and the most that could be.
func (p *Paper) Total() (earned, outOf float64) {
	for _, mark := range p.Marks {
		earned += mark.Earned
		outOf += mark.OutOf
	}
	return tidy(earned), tidy(outOf)
}

// Gradebook has one paper for each student who handed in a sheet, in the order of their ids.
type Gradebook struct {
	Sheet  *Sheet
	Papers []*Paper
}

// MarkAll marks the files on all cores, and calls progress after each. It returns a gradebook for each sheet, and
// the files that are in none. It fails only if the lab stops.
func (sheets Sheets) MarkAll(files []File, secret Secret, lab Lab, progress func(done int)) ([]Gradebook, []Problem, error) {
	papers := make([]*Paper, len(files))
	failures := make([]error, len(files))
	var counting sync.Mutex
	done := 0
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			if err := lab.Pause(); err != nil {
				return err
			}
			failures[i] = guard.Run(func() (err error) {
				papers[i], err = sheets.markFile(file, secret, lab)
				return err
			})
			counting.Lock()
			defer counting.Unlock()
			done++
			progress(done)
			return lab.Pause()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}

	var problems []Problem
	bySheet := map[*Sheet][]*Paper{}
	for i, paper := range papers {
		if failures[i] != nil {
			problems = append(problems, Problem{Path: files[i].Path, Reason: failures[i].Error()})
			continue
		}
		bySheet[paper.Sheet] = append(bySheet[paper.Sheet], paper)
	}
	var books []Gradebook
	for _, sheet := range sheets {
		if bySheet[sheet] == nil {
			continue
		}
		kept, doubled := keepLatest(bySheet[sheet])
		problems = append(problems, doubled...)
		noteStamps(kept)
		noteCopies(kept)
		books = append(books, Gradebook{Sheet: sheet, Papers: kept})
	}
	return books, problems, nil
}

func (sheets Sheets) markFile(file File, secret Secret, lab Lab) (*Paper, error) {
	sheet := sheets.Named(file.HandIn.Sheet)
	if sheet == nil {
		return nil, fmt.Errorf("it is for the sheet %s, which this course does not have", param.Quote(file.HandIn.Sheet))
	}
	paper := &Paper{File: file, Sheet: sheet}
	own, err := sheet.For(secret, file.HandIn.Student)
	if err == nil {
		paper.Marks, err = own.Mark(file.HandIn.Answers, lab)
	}
	if _, isSheets := errors.AsType[SheetError](err); isSheets {
		return nil, fmt.Errorf("the sheet has a fault; mend it and mark again: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("its id cannot be used: %w", err)
	}
	paper.Student = own.Student
	paper.stamp = own.Stamp()
	for _, name := range slices.Sorted(maps.Keys(file.HandIn.Answers)) {
		if findBlock(own.blocks, name) == nil {
			paper.Notes = append(paper.Notes, fmt.Sprintf("It answers %s, which is not on the sheet.", param.Quote(name)))
			break
		}
	}
	for _, mark := range paper.Marks {
		if mark.isUnreadable {
			const note = "The answer to %s, %s, could not be read, and earned nothing."
			paper.Notes = append(paper.Notes, fmt.Sprintf(note, mark.Name, param.Quote(mark.Given)))
		}
	}
	return paper, nil
}

// keepLatest keeps one paper for each student: the one that says that it was saved last.
func keepLatest(papers []*Paper) (kept []*Paper, doubled []Problem) {
	slices.SortFunc(papers, func(a, b *Paper) int {
		return cmp.Or(cmp.Compare(a.Student, b.Student), cmp.Compare(b.HandIn.SavedAt, a.HandIn.SavedAt), cmp.Compare(a.Path, b.Path))
	})
	for _, paper := range papers {
		if len(kept) == 0 || kept[len(kept)-1].Student != paper.Student {
			kept = append(kept, paper)
			continue
		}
		latest := kept[len(kept)-1]
		reason := fmt.Sprintf("%s handed in twice, with the same answers as in %s", paper.Student, latest.Path)
		if !reflect.DeepEqual(paper.Marks, latest.Marks) {
			earned, _ := paper.Total()
			reason = fmt.Sprintf("%s handed in twice, and %s was marked as the later one", paper.Student, latest.Path)
			latest.Notes = append(latest.Notes, fmt.Sprintf("%s has the same id, and would earn %v.", paper.Path, earned))
		}
		doubled = append(doubled, Problem{Path: paper.Path, Reason: reason})
	}
	return kept, doubled
}

// noteStamps notes each file that was not made from the copy against which it has been marked.
func noteStamps(papers []*Paper) {
	ownerOf := map[string]string{}
	for _, paper := range papers {
		ownerOf[paper.stamp] = paper.Student
	}
	for _, paper := range papers {
		given := paper.HandIn.Stamp
		studentPart, _, _ := strings.Cut(paper.stamp, "-")
		switch {
		case given == paper.stamp:
		case strings.HasPrefix(given, studentPart):
			paper.HasOtherValues = true
			paper.Notes = append(paper.Notes, "The sheet's values have changed since this file was made.")
		case ownerOf[given] != "":
			paper.Notes = append(paper.Notes, fmt.Sprintf("This file was made for %s, and its id was then changed.", ownerOf[given]))
		default:
			paper.HasOtherStamp = true
			paper.Notes = append(paper.Notes, "This file was made with another secret, or has been edited.")
		}
	}
}

// noteCopies notes wrong answers that are exactly another student's right ones. Since the values come from short
// lists, one equal number may be chance. So it takes two, or the output of a program.
func noteCopies(papers []*Paper) {
	const evidenceNeeded = 2
	for _, paper := range papers {
		var likeliest []string
		var source *Paper
		mostEvidence := evidenceNeeded - 1
		for _, other := range papers {
			questions, evidence := wrongButEqual(paper, other)
			if evidence > mostEvidence {
				likeliest = questions
				source = other
				mostEvidence = evidence
			}
		}
		if source != nil {
			const note = "The wrong answers to %s are exactly the right answers that %s gave."
			paper.Notes = append(paper.Notes, fmt.Sprintf(note, strings.Join(likeliest, ", "), source.Student))
		}
	}
}

func wrongButEqual(paper, other *Paper) (questions []string, evidence int) {
	for i, mark := range paper.Marks {
		theirs := other.Marks[i]
		if !mark.IsRight && theirs.IsRight && mark.fingerprint != "" && mark.fingerprint == theirs.fingerprint {
			questions = append(questions, mark.Name)
			evidence++
			if mark.isOutput {
				evidence++
			}
		}
	}
	return questions, evidence
}
