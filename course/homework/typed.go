package homework

import (
	"regexp"
	"strings"

	"adaptlab/dataset/numbers"
	"adaptlab/engine/param"
)

// listPattern matches a text that holds several numbers. A lone comma between digits is a decimal mark, unless
// the text has a point too.
var listPattern = regexp.MustCompile(`\[|;|,\s|[,.].*,|,.*\.|[\d.]\s+[-−+]?[\d.]`)

// percentagePattern captures the number of a text such as 3.6%.
var percentagePattern = regexp.MustCompile(`^([-−+]?\d*[.,]?\d+)\s*%$`)

// readTyped reads one real number or a list of them, with or without the unit. A number that has no unit may be
// a percentage, which is how the lab itself shows a misadjustment.
func readTyped(text, unit string) ([]float64, error) {
	const longestText = 4000
	if len(text) > longestText {
		return nil, param.Errorf("", "it is longer than %d characters", longestText)
	}
	request := numbers.TypedText{Text: strings.TrimSuffix(strings.TrimSpace(text), strings.TrimSpace(unit)), Form: "number"}
	if unit == "" {
		request.Text = percentagePattern.ReplaceAllString(request.Text, "${1}e-2")
	}
	if listPattern.MatchString(request.Text) {
		request.Form = "list"
	}
	value, err := numbers.Read(request)
	if err != nil {
		return nil, param.Errorf("", "%s", strings.TrimSpace(err.Error()))
	}
	list := value.Rows[0]
	if list.Complex() || list.Len() == 0 || list.Len() > longestList {
		return nil, param.Errorf("", "give from 1 to %d real numbers", longestList)
	}
	return list.Re, nil
}

// ReadNumbers tells a student what the marking will read in their text. It says nothing of whether that is right.
func (c *Copy) ReadNumbers(request SheetRequest) ([]float64, error) {
	b, err := c.block(request.Block)
	if err != nil {
		return nil, err
	}
	if b.kind() != Number {
		return nil, param.Errorf("", "this part of the sheet does not ask for a number")
	}
	return readTyped(request.Text, b.question.unit)
}
