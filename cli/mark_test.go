package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"adaptlab/course/homework"
)

const frozenHandIns = "../internal/compat/testdata/v1/homework"

func TestMarkWritesAGradebookAndFeedback(t *testing.T) {
	output := t.TempDir()
	args := []string{"mark", frozenHandIns + "/course", frozenHandIns + "/hand-in.json", file(t, "an essay"), "--output", output}

	t.Setenv(homework.SecretVariable, "")
	if code, _, stderr := command(t, "", args...); code != exitBadInput || !strings.Contains(stderr, homework.SecretVariable) {
		t.Errorf("with no secret: exit %d: %s", code, stderr)
	}
	t.Setenv(homework.SecretVariable, "not the secret that was served")
	if code, stdout, _ := command(t, "", args...); code != exitFailure || !strings.Contains(stdout, "Do not use these marks") {
		t.Errorf("with the wrong secret: %s", stdout)
	}

	t.Setenv(homework.SecretVariable, "correct horse battery staple")
	code, stdout, stderr := command(t, "", args...)
	if code != exitSuccess || !strings.Contains(stdout, "not a hand-in") || strings.Contains(stdout, "Do not") || stderr != "marked 1 of 1\n" {
		t.Fatalf("exit %d: %s%s", code, stdout, stderr)
	}
	for name, want := range map[string]string{"gradebook.csv": "\nab123,Ada Byron,8,10,", "feedback-ab123.html": "Your filter steps by 2μ"} {
		if text := string(must(os.ReadFile(filepath.Join(output, "identify", name)))); !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%s", name, want, text)
		}
	}
}

func TestMarkingAgainKeepsGoodMarksAndSaysWhoIsLeftOut(t *testing.T) {
	const secret = "correct horse battery staple"
	output := t.TempDir()
	mark := func(secret, handIn string) string {
		t.Setenv(homework.SecretVariable, secret)
		_, stdout, _ := command(t, "", "mark", frozenHandIns+"/course", file(t, handIn), "--output", output)
		return stdout
	}
	gradebook := func() string { return string(must(os.ReadFile(filepath.Join(output, "identify", "gradebook.csv")))) }
	handIn := string(must(os.ReadFile(frozenHandIns + "/hand-in.json")))
	mark(secret, handIn)
	good := gradebook()

	// The second half of a stamp stands for the values.
	withOtherValues := regexp.MustCompile(`("stamp": *"\w+-)\w+`).ReplaceAllString(handIn, "${1}0")
	for want, stdout := range map[string]string{
		"not made with the secret": mark("not the secret that was served", handIn),
		"made with other values":   mark(secret, withOtherValues),
	} {
		if !strings.Contains(stdout, want) || !strings.Contains(stdout, "doubtful") || gradebook() != good {
			t.Errorf("want %q and the gradebook as it was, got %s%s", want, stdout, gradebook())
		}
	}

	must(0, os.WriteFile(filepath.Join(output, "identify", "feedback-cd456.html"), nil, 0o600))
	if stdout := mark(secret, handIn); !strings.Contains(stdout, "earlier feedback, for 1 more") {
		t.Errorf("after another student was marked: %s", stdout)
	}
}

func sheetInManual(page string) string {
	return string(regexp.MustCompile("(?s)````markdown\n(.*?)````").FindSubmatch(must(os.ReadFile("../docs/" + page)))[1])
}

func TestCourseCheckPassesTheManualsSheetsAndFindsAFaultInOne(t *testing.T) {
	for want, text := range map[string]string{
		"homework/steps.md is at /homework/steps, and is marked out of 2.\nThe course has no faults.": sheetInManual("homework.md"),
		"homework/steps.md is at /homework/steps, and is marked out of 3.\nThe course has no faults.": sheetInManual("sheets.md"),
		"homework/steps.md:24: answer: ": strings.Replace(sheetInManual("homework.md"), "2/(1 + r)", "limit", 1),
	} {
		dir := t.TempDir()
		must(0, os.Mkdir(filepath.Join(dir, "homework"), 0o700))
		must(0, os.WriteFile(filepath.Join(dir, "homework", "steps.md"), []byte(text), 0o600))
		if _, stdout, _ := command(t, "", "course", "check", dir); !strings.HasPrefix(stdout, want) {
			t.Errorf("want %q, got %s", want, stdout)
		}
	}
}
