package dataset

import "fmt"

// Setting names something that the user can set to say how a file is to be read.
type Setting string

// The settings that resolve an ambiguity.
const (
	DecimalMark Setting = "decimal"
	ColumnRoles Setting = "columns"
)

// AmbiguityError reports a file that can be read in more than one way. Its message suits every
// interface. The page offers a control for the Setting, and the command line adds the Hint.
type AmbiguityError struct {
	Setting Setting
	message string
}

func ambiguityf(setting Setting, format string, args ...any) error {
	return &AmbiguityError{Setting: setting, message: fmt.Sprintf(format, args...)}
}

func (e *AmbiguityError) Error() string { return e.message }

// NeededSetting returns the Setting, for a caller that does not import this package.
func (e *AmbiguityError) NeededSetting() string { return string(e.Setting) }

// Hint names the command line's flags for the setting.
func (e *AmbiguityError) Hint() string {
	if e.Setting == DecimalMark {
		return "--decimal on the command line"
	}
	return "--x and --d on the command line"
}
