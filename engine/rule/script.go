package rule

import (
	"slices"
	"strconv"
	"strings"

	"adaptlab/engine/param"
)

// Script is a rule in another language, as lines with no indentation of their own at the top level.
// It is printed from the tree, so none of the rule's text reaches it but names and numbers.
//
// The script around it sets M and w, its PathsIn the problem, and R and p if the program UsesStatistics.
// It then runs Parameters and Setup. At each sample it sets n (from 0), x and d, and runs Output, e = d - y and
// Update. The last may change x, d, y and e, so y and e must be recorded before it.
// A script is for the number of taps, and the kind of data, that the program was compiled for.
type Script struct {
	Parameters, Setup, Output, Update []string
	// Learned names the variables that freezing holds still, if the program KeepsSignalState.
	Learned []string

	assign func(name string, list param.List) string
}

// Assign returns the line that gives a parameter a new value, as an event does.
func (s Script) Assign(name string, list param.List) string { return s.assign(name, list) }

// AssignGiven returns the line that sets one of the lab's own names, even if the rule has a variable so called.
func (s Script) AssignGiven(name string, list param.List) string {
	_, value, _ := strings.Cut(s.assign(name, list), " = ")
	return name + " = " + value
}

// renames gives a new name to each of the rule's own names that is reserved.
func (p *Program) renames(reserved []string) map[string]string {
	taken := p.rule.names()
	for _, q := range p.parameters {
		taken = append(taken, q.name)
	}
	assigned := assignedIn(p.rule.statements())
	renamed := map[string]string{}
	for _, name := range taken {
		_, isParameter := p.setting.Parameters[name]
		isOwn := isParameter || assigned[name]
		isLabs := isPerSample(name) || name == "w" || name == "M"
		// A script sets these again at each event, which must not touch variables of the same names.
		isReserved := slices.Contains(reserved, name) || name == "R" || name == "p" || name == estimateName
		if !isOwn || isLabs || !isReserved || renamed[name] != "" {
			continue
		}
		fresh := name + "_"
		for slices.Contains(taken, fresh) || slices.Contains(reserved, fresh) {
			fresh += "_"
		}
		renamed[name] = fresh
		taken = append(taken, fresh)
	}
	return renamed
}

// inheritedNames lists the variables that start as R, p or a constant.
func (p *Program) inheritedNames() []string {
	return slices.DeleteFunc(slices.Clone(p.inheritors), func(name string) bool {
		_, isParameter := p.setting.Parameters[name]
		return isParameter
	})
}

// calls reports whether the part of the rule that can be reached calls a function.
func (p *Program) calls(name string) bool {
	for n := range p.types {
		if n.kind == callNode && n.text == name && !p.isVariable(name) {
			return true
		}
	}
	return false
}

func (p *Program) isVariable(name string) bool {
	_, isGiven := p.givenValues[name]
	return isGiven || p.variables[name] != nil || isPerSample(name) || p.loopCounters[name]
}

// isReached reports whether an expression was checked. One that was not lies behind a condition that
// is false at these sizes, and is left out of a script.
func (p *Program) isReached(n *node) bool {
	_, ok := p.types[n]
	return ok
}

func formatNumber(number float64) string {
	text := strconv.FormatFloat(number, 'g', -1, 64)
	if number == float64(int32(number)) {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return strings.NewReplacer("e-0", "e-", "e+0", "e", "e+", "e").Replace(text)
}

// formatEntries writes each entry of a list, with the given letter for the imaginary unit.
func formatEntries(list param.List, unit string) []string {
	entries := make([]string, list.Len())
	for i := range entries {
		entries[i] = formatNumber(list.Re[i])
		if list.Complex() {
			entries[i] = strings.Replace(entries[i]+"+"+formatNumber(list.Im[i])+unit, "+-", "-", 1)
		}
	}
	return entries
}

func indented(indent string, lines []string) []string {
	result := make([]string, len(lines))
	for i, line := range lines {
		result[i] = indent + line
	}
	return result
}

func mapNodes(nodes []*node, f func(*node) string) []string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = f(n)
	}
	return texts
}
