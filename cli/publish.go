package cli

import (
	"context"
	"fmt"
	"strings"

	"adaptlab/course"
	"adaptlab/publish"
	"adaptlab/publish/engines"
)

type publishCommand struct {
	Out    string `arg:"" help:"A folder that is new or empty, or that this command has written before."`
	Course string `placeholder:"DIR" help:"A folder with your own lessons, presets and recordings."`
	// A variable that was set for some other purpose must not publish the answers.
	Decks bool `env:"-" help:"Also publish the ready decks. Anyone can then read their right answers."`
}

func (c *publishCommand) Run(ctx context.Context, streams Streams) error {
	out, err := publish.OpenFolder(c.Out)
	if err != nil {
		return inputError{err}
	}
	taught, err := c.readCourse()
	if err != nil {
		return err
	}
	programs, err := engines.Get(ctx)
	if err != nil {
		return err
	}
	site, err := publish.New(taught, programs, publish.Options{Decks: c.Decks})
	if err != nil {
		return err
	}
	if err := out.Write(site.Files); err != nil {
		return err
	}
	_, err = fmt.Fprint(streams.Out, c.report(site))
	return err
}

func (c *publishCommand) readCourse() (*course.Course, error) {
	if c.Course == "" {
		return course.Builtin(), nil
	}
	folder, err := courseFolder(c.Course)
	if err != nil {
		return nil, err
	}
	taught := course.Read(folder)
	if len(taught.Faults) > 0 {
		return nil, fmt.Errorf("nothing was published, since the course has faults:\n%s", strings.TrimSpace(fmt.Sprint(taught.Faults)))
	}
	return taught, nil
}

// report says what was written and what was not.
func (c *publishCommand) report(site publish.Site) string {
	bytes := 0
	for _, content := range site.Files {
		bytes += len(content)
	}
	lines := []string{
		fmt.Sprintf("Wrote the lab in %s (%.1f MB). Copy that folder to any web host: it does not work from a file:// address.", c.Out, float64(bytes)/1e6),
		"Left out: rooms and homework, which need the server (adaptlab serve).",
	}
	if c.Decks {
		lines = append(lines, "The ready decks are included, so anyone can read their right answers.")
	} else {
		lines = append(lines, "Left out: the ready decks, which hold right answers. To include them, add --decks.")
	}
	if len(site.UnusedRecordings) > 0 {
		lines = append(lines, "Left out: the recordings that nothing on the site uses: "+strings.Join(site.UnusedRecordings, ", ")+".")
	}
	for _, refusal := range site.Refusals {
		lines = append(lines, "A browser will not run "+refusal+".")
	}
	return strings.Join(lines, "\n") + "\n"
}
