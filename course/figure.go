package course

import (
	"encoding/json"
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strings"

	"adaptlab/course/question"
	"adaptlab/engine"
	"adaptlab/engine/param"
	"adaptlab/engine/view"
)

// Figure is an experiment as a lesson shows it. A prediction is a figure with a Question, and a
// challenge is one with a Challenge. Its JSON goes to the page, and so holds no answer.
type Figure struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Caption is plain text, which may have formulae.
	Caption    string          `json:"caption"`
	Experiment json.RawMessage `json:"experiment" ts:"Experiment"`
	View       json.RawMessage `json:"view" ts:"View"`
	Sliders    []FigureSlider  `json:"sliders,omitzero"`
	// Show names the parts of the lab that go under the plots.
	Show []string `json:"show,omitzero"`

	Question  *question.Question `json:"question,omitzero"`
	Key       *question.Key      `json:"-"`
	Challenge *Challenge         `json:"challenge,omitzero"`
	// Explanation appears once the question is answered or the challenge is solved.
	Explanation template.HTML `json:"-"`

	source Source
	// editedFilter is the typed rule that the student can edit, or nil if there is none.
	editedFilter *int
	// facts are conditions on the result that the text relies on. Check tests them.
	facts []string
	// answerMeasure computes the Key's answer from the result. Check compares the two.
	answerMeasure string
	// claims maps the text of a reply to what it says about the guess. Check tests that for every guess.
	claims map[string]string
}

// showable lists what Figure.Show may name.
var showable = []string{"transport", "equation", "facts", "options", "readouts", "sentence", "sound"}

var figureNamePattern = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)

// FigureYAML is the fields that figure, predict and challenge blocks have in common.
type FigureYAML struct {
	Name       string
	From       string
	Experiment map[string]any
	Set        map[string]any
	View       map[string]any
	Sliders    []sliderYAML
	Show       []string
	Caption    string
	Facts      []string
}

func readFigure(p *Parser, block Block) (Part, error) {
	var fields FigureYAML
	if err := block.Decode(&fields); err != nil {
		return Part{}, err
	}
	figure, err := p.NewFigure(block, fields)
	return Part{Figure: figure}, err
}

// NewFigure makes a figure from the fields of a block.
func (p *Parser) NewFigure(block Block, fields FigureYAML) (*Figure, error) {
	if !figureNamePattern.MatchString(fields.Name) || p.lesson.Figure(fields.Name) != nil {
		return nil, param.Errorf("name", "%q must be new to this lesson, in small letters, digits and hyphens", fields.Name)
	}
	experiment, err := p.experimentOf(fields)
	if err != nil {
		return nil, err
	}
	viewJSON, err := encodeView(fields.View)
	if err != nil {
		return nil, err
	}
	for _, name := range fields.Show {
		if !slices.Contains(showable, name) {
			return nil, param.Errorf("show", "%q is unknown; allowed: %s", name, strings.Join(showable, ", "))
		}
	}
	sliders, err := newSliders(fields.Sliders, experiment)
	if err != nil {
		return nil, param.Within("sliders", err)
	}
	edited, err := editedFilter(viewJSON, experiment)
	if err != nil {
		return nil, err
	}
	return &Figure{
		Name:         fields.Name,
		Title:        block.Title,
		Caption:      p.PlainText(fields.Caption, fields.Name),
		Experiment:   param.Encode(experiment),
		View:         viewJSON,
		Sliders:      sliders,
		Show:         fields.Show,
		source:       block.Source,
		facts:        fields.Facts,
		editedFilter: edited,
	}, nil
}

// encodeView checks a block's view, and returns it as JSON.
func encodeView(fields map[string]any) (json.RawMessage, error) {
	text, err := json.Marshal(fields)
	if err != nil || fields["panels"] == nil {
		return nil, param.Errorf("view", "must list the panels to show")
	}
	_, err = view.Parse(text)
	return text, err
}

// experimentOf returns a block's experiment, with the changes that it lists under set.
func (p *Parser) experimentOf(block FigureYAML) (engine.Experiment, error) {
	text, err := p.baseExperiment(block)
	if err != nil {
		return engine.Experiment{}, err
	}
	experiment, err := engine.Parse(text)
	if err != nil {
		return engine.Experiment{}, err
	}
	experiment, err = withSettings(experiment, block.Set)
	if err != nil {
		return engine.Experiment{}, err
	}
	return withDefaultConvention(experiment, p.course.Convention), checkForPage(experiment)
}

// withSettings returns an experiment with each of some values set at its dotted path.
func withSettings(experiment engine.Experiment, values map[string]any) (changed engine.Experiment, err error) {
	// In sorted order, "filters" is replaced before "filters.0.mu" is set.
	for _, path := range slices.Sorted(maps.Keys(values)) {
		experiment, err = experiment.With(path, values[path])
		if err != nil {
			return engine.Experiment{}, err
		}
	}
	return experiment, nil
}

// baseExperiment returns the JSON of the experiment that a block starts from: its own, an earlier
// figure's or a preset's.
func (p *Parser) baseExperiment(block FigureYAML) ([]byte, error) {
	hasOwn := block.Experiment != nil
	hasFrom := block.From != ""
	if hasOwn == hasFrom {
		return nil, param.Errorf("", "a figure needs either from or experiment")
	}
	if hasOwn {
		return json.Marshal(block.Experiment)
	}
	if earlier := p.lesson.Figure(block.From); earlier != nil {
		return earlier.Experiment, nil
	}
	if preset, ok := p.course.Preset(block.From); ok {
		return preset.Experiment, nil
	}
	if p.hasLeftOutBlock {
		return nil, param.Errorf("from", "%q was not found. If it is a faulty block above, mend that first", block.From)
	}
	return nil, param.Errorf("from", "%q is neither an earlier figure nor a preset", block.From)
}
