package export

import (
	"embed"
	"regexp"
	"strings"
	"text/template"
	"unicode"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
)

//go:embed *.tmpl
var templateFiles embed.FS

// language is one that scripts are written in. Its templates are the programs around the rules.
type language struct {
	// Both kinds of script have the lines of filterTemplate for each filter.
	firstRunTemplate, curveTemplate, filterTemplate *template.Template

	signals      signalNotation
	contentType  string
	print        func(p *rule.Program, reserved ...string) rule.Script
	statementEnd string

	arrayStart, arrayEnd string
	rowStart, rowEnd     string
	// rowSeparator also separates the entries of a vector, which in MATLAB is a matrix of one column.
	rowSeparator string

	zeroWeights, notFrozen string
	conditional            func(condition string, body []string) []string
	// holding returns a line that keeps copies of some variables, and a line that puts them back.
	holding func(names []string) (hold, restore string)
	// statisticsFromOptima sets p and desired_power at sample n.
	statisticsFromOptima []string
}

var python = language{
	firstRunTemplate: parseTemplate("python.tmpl"),
	curveTemplate:    parseTemplate("python_curve.tmpl"),
	filterTemplate:   parseTemplate("python_filter.tmpl"),

	signals:      pythonSignals,
	contentType:  "text/x-python; charset=utf-8",
	print:        (*rule.Program).Python,
	arrayStart:   "np.array([",
	arrayEnd:     "])",
	rowStart:     "[",
	rowEnd:       "]",
	rowSeparator: ", ",

	zeroWeights:          "w = np.zeros_like(w)",
	notFrozen:            "not frozen",
	conditional:          pythonConditional,
	holding:              pythonHolding,
	statisticsFromOptima: []string{"p = R @ optima[n]", "desired_power = Jmin + np.vdot(optima[n], p).real"},
}

var matlab = language{
	firstRunTemplate: parseTemplate("matlab.tmpl"),
	curveTemplate:    parseTemplate("matlab_curve.tmpl"),
	filterTemplate:   parseTemplate("matlab_filter.tmpl"),

	signals:      matlabSignals,
	contentType:  "text/x-matlab; charset=utf-8",
	print:        (*rule.Program).MATLAB,
	statementEnd: ";",
	arrayStart:   "[",
	arrayEnd:     "]",
	rowSeparator: "; ",

	zeroWeights:          "w = zeros(M, 1);",
	notFrozen:            "~frozen",
	conditional:          matlabConditional,
	holding:              matlabHolding,
	statisticsFromOptima: []string{"p = R*optima(n + 1, :).';", "desired_power = Jmin + real(conj(optima(n + 1, :))*p);"},
}

func parseTemplate(file string) *template.Template {
	functions := template.FuncMap{"comment": comment, "quotable": quotable, "indent": indent, "fromOne": fromOne}
	return template.Must(template.New(file).Funcs(functions).ParseFS(templateFiles, file))
}

// comment keeps a text on one line, so that it cannot leave the comment that it is in.
func comment(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}

func indent(text string) string { return strings.Join(indented(strings.Split(text, "\n")), "\n") }

// fromOne returns an index as MATLAB counts it.
func fromOne(index int) int { return index + 1 }

var notQuotable = regexp.MustCompile(`[^\pL\pN ./–-]`)

// quotable leaves only characters that mean nothing in a string or a format, in either language.
func quotable(text string) string { return notQuotable.ReplaceAllString(text, "") }

func (l language) assignment(name, value string) string { return name + " = " + value + l.statementEnd }

func (l language) vector(list param.List) string {
	return l.arrayStart + joinEntries(list, l.rowSeparator) + l.arrayEnd
}

func (l language) matrix(rows int, row func(i int) param.List) string {
	texts := make([]string, rows)
	for i := range texts {
		texts[i] = l.rowStart + joinEntries(row(i), ", ") + l.rowEnd
	}
	return l.arrayStart + strings.Join(texts, l.rowSeparator) + l.arrayEnd
}

func joinEntries(list param.List, separator string) string {
	var text []byte
	for i := range list.Len() {
		if i > 0 {
			text = append(text, separator...)
		}
		text = appendEntry(text, list, i)
	}
	return string(text)
}
