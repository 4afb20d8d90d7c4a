package compat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adaptlab/course"
	"adaptlab/course/homework"
)

// A browser made the hand-ins, which between them answer each kind of question. Each has a slip, which the marks
// would no longer show if the values, the seed or the data of its student changed.
func TestHandInsOfVersion1(t *testing.T) {
	secret := must(homework.NewSecret("correct horse battery staple"))
	forEach(t, "*/hand-in.json", func(t *testing.T, path string, content []byte) {
		folder, name := filepath.Split(path)
		own := course.Read(course.Dir(folder + "course"))
		files := []homework.File{{Path: name, HandIn: must(homework.ReadHandIn(content))}}
		books, problems, err := homework.Read(own).MarkAll(files, secret, homework.NewLab(t.Context(), own), func(int) {})
		if err != nil || len(problems) > 0 {
			t.Fatal(err, problems)
		}
		var gradebook strings.Builder
		if err := books[0].WriteCSV(&gradebook); err != nil {
			t.Fatal(err)
		}
		if want := string(must(os.ReadFile(folder + "gradebook.csv"))); gradebook.String() != want {
			t.Errorf("the gradebook is\n%s\nand not\n%s", &gradebook, want)
		}
	})
}
