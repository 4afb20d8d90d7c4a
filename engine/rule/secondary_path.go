package rule

import (
	"fmt"
	"slices"

	"adaptlab/engine/param"
	"adaptlab/engine/theory"
)

// This file puts a secondary path between a rule's output and its error, as active noise control has.

const (
	// estimateName is the estimate of the path, which any rule may read. With no path, it is 1.
	estimateName = "s_hat"
	// pathName is the path itself, and speakerName holds the outputs that are on their way along it.
	pathName    = "s_true"
	speakerName = "y_speaker"
)

// Paths holds the numbers of taps in a secondary path and in its estimate. Both are 0 if there is none.
type Paths struct{ Secondary, Estimate int }

// throughSecondaryPath returns the rule with statements that send its y along the path. Each output
// travels as it was made, with the weights of its own instant. The update still reads the rule's own y.
func (r *Rule) throughSecondaryPath(setting Setting) *Rule {
	if setting.Paths.Secondary == 0 {
		return r
	}
	for _, name := range []string{pathName, speakerName} {
		_, isParameter := setting.Parameters[name]
		if isParameter || assignedIn(r.statements())[name] {
			span := Span{Field: "update", Line: 1, Column: 1, EndLine: 1, EndColumn: 1}
			fail(span, "The lab sets %s for the secondary path. Choose another name.", name)
		}
	}
	parse := func(field, text string) []*statement { return newParser(field, text, MaxLength).field() }
	through := *r
	if !r.HasOutput() {
		through.output = parse("output", "y = w'*x")
	}
	send := fmt.Sprintf("%[1]s = [y; %[1]s(1:end-1)]; y = %[2]s.'*%[1]s", speakerName, pathName)
	through.setup = slices.Concat(r.setup, parse("setup", fmt.Sprintf("%s = zeros(numel(%s), 1)", speakerName, pathName)))
	through.output = slices.Concat(through.output, parse("output", send))
	if r.Mentions("y") {
		through.update = slices.Concat(parse("update", fmt.Sprintf("y = %s(1)", speakerName)), r.update)
	}
	return &through
}

// declarePaths gives the rule those of the path and its estimate that it mentions.
func (c *compiler) declarePaths() {
	c.inputs.paths = map[string]value{}
	for name, taps := range map[string]int{pathName: c.setting.Paths.Secondary, estimateName: max(1, c.setting.Paths.Estimate)} {
		if taps > 0 && c.rule.Mentions(name) {
			c.inputs.paths[name] = newStatistic(column(taps), c.setting.Complex)
			c.given[name] = c.inputs.paths[name]
		}
	}
}

// PathsIn returns the secondary path and its estimate by name, as far as the program reads them.
// Zeros fill each up to the length that it was compiled for.
func (p *Program) PathsIn(problem *theory.Problem) param.Named {
	paths := param.Named{}
	for name, v := range p.inputs.paths {
		if v.re.slot == nil {
			continue
		}
		taps := make([]complex128, v.count())
		switch {
		case problem.SecondaryPath == nil:
			taps[0] = 1
		case name == pathName:
			copy(taps, problem.SecondaryPath.Path)
		default:
			copy(taps, problem.SecondaryPath.Estimate)
		}
		components := p.setting.components()
		paths[name] = param.Separate(param.Interleave(taps, components), components)
	}
	return paths
}
