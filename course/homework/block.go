package homework

import (
	"cmp"
	"errors"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"adaptlab/course"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
)

// block is a figure or a question of one student's copy.
type block struct {
	name, title string
	source      course.Source
	caption     template.HTML
	// figure is nil if the block has no experiment.
	figure *course.Figure
	// view has no panels if the block shows no plots.
	view view.View
	// isRevealed is true if the student may learn everything about the experiment.
	isRevealed bool
	usesHidden bool
	hasData    bool
	// facts are conditions that must hold in every student's copy.
	facts []string
	// question is nil for a figure.
	question *question
}

// figureYAML is the body of a figure block, and the part of a question block that describes its experiment.
type figureYAML struct {
	course.FigureYAML `yaml:",inline"`

	Reveal bool
	Data   bool
}

// blockReader reads the blocks of one copy.
type blockReader struct {
	tokens hiddenTokens
	seed   int
	blocks []*block
}

func (r *blockReader) readers() map[string]course.BlockReader {
	refuse := func(*course.Parser, course.Block) (course.Part, error) {
		return course.Part{}, errors.New("this kind of block gives its answer away; in a sheet, use a question block")
	}
	return map[string]course.BlockReader{
		"figure":    r.readFigure,
		"question":  r.readQuestion,
		"predict":   refuse,
		"challenge": refuse,
	}
}

func findBlock(blocks []*block, name string) *block {
	i := slices.IndexFunc(blocks, func(b *block) bool { return b.name == name })
	if i < 0 {
		return nil
	}
	return blocks[i]
}

func (r *blockReader) readFigure(p *course.Parser, source course.Block) (course.Part, error) {
	var fields figureYAML
	if err := source.Decode(&fields); err != nil {
		return course.Part{}, err
	}
	b, err := r.newBlock(p, source, fields, true)
	if err != nil {
		return course.Part{}, err
	}
	return r.add(b), nil
}

func (r *blockReader) add(b *block) course.Part {
	r.blocks = append(r.blocks, b)
	return course.Part{Figure: b.figure, Other: b}
}

var blockNamePattern = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

func (r *blockReader) checkName(name string) error {
	switch {
	case name == "":
		return param.Errorf("", "this block needs a line such as name: limit")
	case !blockNamePattern.MatchString(name):
		return param.Errorf("name", "%q must start with a small letter, and have only small letters, digits and hyphens", name)
	case findBlock(r.blocks, name) != nil:
		return param.Errorf("name", "an earlier block is also called %q; give each a name of its own", name)
	}
	return nil
}

func (r *blockReader) newBlock(p *course.Parser, source course.Block, fields figureYAML, needsExperiment bool) (*block, error) {
	if err := cmp.Or(r.checkName(fields.Name), source.CheckNumberSigns()); err != nil {
		return nil, err
	}
	b := &block{
		name:       fields.Name,
		title:      source.Title,
		source:     source.Source,
		caption:    p.Markdown(fields.Caption, fields.Name),
		isRevealed: fields.Reveal,
		hasData:    fields.Data,
	}
	for _, fact := range fields.Facts {
		b.facts = append(b.facts, r.tokens.inMeasure(fact))
	}
	mentionsExperiment := fields.From != "" || fields.Experiment != nil || fields.Set != nil
	showsExperiment := fields.View != nil || fields.Sliders != nil || fields.Data
	if !needsExperiment && !mentionsExperiment && !showsExperiment {
		return b, nil
	}
	if err := r.addFigure(b, p, source, fields.FigureYAML); err != nil {
		return nil, err
	}
	return b, b.checkSecrecy()
}

// addFigure makes the block's experiment, with the student's hidden values and seed.
func (r *blockReader) addFigure(b *block, p *course.Parser, source course.Block, fields course.FigureYAML) error {
	if fields.From == "" && fields.Experiment == nil {
		return param.Errorf("", "this block needs an experiment: give either experiment or from")
	}
	_, hiddenInExperiment := r.tokens.inExperiment(fields.Experiment, "")
	_, hiddenInSet := r.tokens.inExperiment(fields.Set, "")
	b.usesHidden = hiddenInExperiment || hiddenInSet
	if earlier := findBlock(r.blocks, fields.From); earlier != nil && earlier.figure != nil {
		b.usesHidden = b.usesHidden || earlier.usesHidden
	} else {
		fields.Set = merged(values{"seed": r.seed}, fields.Set)
	}

	hasPlots := fields.View != nil || fields.Sliders != nil
	if fields.View == nil {
		fields.View = map[string]any{"panels": []string{learningPlot}}
	}
	// A sheet's captions are Markdown, and it has no playback or readouts to show.
	fields.Caption = ""
	if fields.Show != nil {
		return param.Errorf("show", "a sheet's figures have only plots and sliders, so leave this out")
	}
	figure, err := p.NewFigure(source, fields)
	if err != nil {
		return err
	}
	b.figure = figure
	if hasPlots {
		b.view, err = view.Parse(figure.View)
	}
	return err
}

const revealAdvice = `If the student may see everything about this experiment, add "reveal: true"`

// checkSecrecy reports a block that would show more than it may.
func (b *block) checkSecrecy() error {
	if b.isRevealed && b.usesHidden {
		return param.Errorf("reveal", "this experiment has hidden values, so it cannot be revealed")
	}
	if slices.Contains(b.view.Panels, "stability") {
		return param.Errorf("view.panels", "a sheet cannot show the stability map")
	}
	if b.isRevealed {
		return nil
	}
	for _, panel := range b.view.Panels {
		if !slices.Contains(measuredPlots, panel) {
			const problem = "the plot %q would give a hidden problem away; allowed: %s. %s"
			return param.Errorf("view.panels", problem, panel, strings.Join(measuredPlots, ", "), revealAdvice)
		}
	}
	for _, slider := range b.figure.Sliders {
		if slices.ContainsFunc(slider.Parameters, func(path string) bool { return !maySlide(path) }) {
			const problem = "on a hidden problem, a slider can set only a filter's parameters, taps or scenario.delay. %s"
			return param.Errorf("sliders", problem, revealAdvice)
		}
	}
	return nil
}

func (b *block) hasPlots() bool { return len(b.view.Panels) > 0 }

// kind returns the kind of the question, or "figure".
func (b *block) kind() Kind {
	return cmp.Or(b.question, &question{kind: Figure}).kind
}
