package course

import (
	"cmp"
	"errors"
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"adaptlab/course/tex"
)

// insert is a formula or a checked number, which takes the place of some of a document's text.
type insert struct {
	length int
	html   string
}

// mask overwrites each byte of an insert, so that every offset stays as it was.
const mask = '$'

// insertsKey holds a document's inserts, by their offsets.
var insertsKey = parser.NewContextKey()

// insertParser puts each insert's HTML in the syntax tree, in place of its mask.
type insertParser struct{}

func (insertParser) Trigger() []byte { return []byte{mask} }

func (insertParser) Parse(_ ast.Node, reader text.Reader, context parser.Context) ast.Node {
	inserts, _ := context.Get(insertsKey).(map[int]insert)
	_, position := reader.Position()
	found, ok := inserts[position.Start]
	if !ok {
		return nil
	}
	reader.Advance(found.length)
	node := ast.NewString([]byte(found.html))
	// Goldmark writes a string that is marked as code without escaping it, unless it is an image's description.
	node.SetCode(true)
	return node
}

var (
	// formulaPattern matches a formula between dollar signs. It captures the TeX of a displayed formula, that
	// of one within a line, and the punctuation after either, which must not start a line.
	formulaPattern = regexp.MustCompile(`(?s)^(?:\$\$((?:\\.|[^$\\]|\$[^$])+?)\$\$|\$((?:\\.|[^$\\])+)\$)([.,;:?)]*)`)
	// bracketedFormulaPattern captures the TeX of \[…\] and that of \(…\), which are LaTeX's forms of the same two.
	bracketedFormulaPattern = regexp.MustCompile(`(?s)^\\(?:\[((?:\\.|[^\\])+?)\\\]|\(((?:\\.|[^\\])+?)\\\))([.,;:?)]*)`)
	// checkedNumberPattern captures the four parts of {{1.43 = limits.mean @bowl}}.
	checkedNumberPattern = regexp.MustCompile(`\{\{([-−]?\d*\.?\d+)\.?\s+([=~])\s+([^{}@]+?)(?:\s+@([\w-]+))?\}\}`)
	commandPattern       = regexp.MustCompile(`^\\[A-Za-z]{2,}`)
	paragraphEndPattern  = regexp.MustCompile(`\n\s*\n`)
	quotationMarkPattern = regexp.MustCompile(`\n> `)

	errUnclosedFormula = errors.New(`a formula that opens with $ is never closed. For a dollar sign, write \$`)
	errCheckedNumber   = errors.New("a checked number is written {{1.11 = limits.mean @NAME}}")
)

// maskInserts finds the formulae and checked numbers outside a document's code, and masks them in its source.
func (p *Parser) maskInserts(doc *document, isCode []bool, figure string) map[int]insert {
	inserts := map[int]insert{}
	for i := 0; i < len(doc.original); i++ {
		rest := doc.original[i:]
		var found insert
		switch {
		case isCode[i]:
		case strings.HasPrefix(rest, `\begin{`):
			found = p.environmentAtStart(rest, doc.lineAt(i), figure)
		case bracketedFormulaPattern.MatchString(rest):
			found = p.bracketedFormulaAtStart(rest, doc.lineAt(i), figure)
		case startsWord(doc.original, i) && commandPattern.MatchString(rest):
			command := commandPattern.FindString(rest)
			p.report(doc.lineAt(i), fmt.Errorf(`%s is TeX outside a formula. Put it between $ signs, or use Markdown; for a backslash, write \\`, command))
		case rest[0] == '\\':
			i++ // Markdown shows the next character as it is.
		case rest[0] == '$':
			found = p.formulaAtStart(rest, doc.lineAt(i), figure)
		case strings.HasPrefix(rest, "{{"):
			found = p.checkedNumberAtStart(rest, doc.lineAt(i), figure)
		}
		if found.length > 0 {
			inserts[i] = found
			copy(doc.source[i:], strings.Repeat(string(mask), found.length))
			i += found.length - 1
		}
	}
	return inserts
}

// ReplaceFormulae passes each formula of some Markdown, with its delimiters, through a function.
// It does not parse the text, so it finds those in blocks and in code too.
func ReplaceFormulae(text string, replace func(formula string) string) string {
	var replaced strings.Builder
	for text != "" {
		length := formulaLength(text)
		if length > 0 {
			replaced.WriteString(replace(text[:length]))
		} else {
			length = 1
			if text[0] == '\\' {
				length = min(2, len(text)) // An escaped dollar sign opens nothing.
			}
			replaced.WriteString(text[:length])
		}
		text = text[length:]
	}
	return replaced.String()
}

// formulaLength returns the length of the formula with which a text begins, or 0.
func formulaLength(text string) int {
	switch {
	case strings.HasPrefix(text, `\begin{`):
		return len(leadingEnvironment(text))
	case text[0] == '\\':
		return len(bracketedFormulaPattern.FindString(text))
	case text[0] == '$':
		return len(formulaPattern.FindString(text))
	}
	return 0
}

// leadingEnvironment returns a text from its opening \begin to the matching \end, or "" if there is none.
func leadingEnvironment(text string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(text, `\begin{`), "}")
	ending := `\end{` + name + "}"
	body, _, isClosed := strings.Cut(text, ending)
	if !isClosed {
		return ""
	}
	return body + ending
}

// startsWord tells a TeX command from a part of a Windows path.
func startsWord(text string, offset int) bool {
	return offset == 0 || strings.ContainsRune(" \n(~", rune(text[offset-1]))
}

// formulaAtStart typesets the formula with which a text begins. One that is faulty is shown as it was written.
func (p *Parser) formulaAtStart(text string, line int, figure string) insert {
	parts := formulaPattern.FindStringSubmatch(text)
	if parts == nil || paragraphEndPattern.MatchString(parts[2]) {
		p.report(line, errUnclosedFormula)
		dollars := text[:len(text)-len(strings.TrimLeft(text, "$"))]
		return insert{length: len(dollars), html: dollars}
	}
	whole, displayed, inline, punctuation := parts[0], parts[1], parts[2], parts[3]
	source := p.extractCheckedNumbers(quotationMarkPattern.ReplaceAllString(displayed+inline, "\n"), line, figure)
	html, err := p.typesetter.MathML(source, displayed != "")
	if fault, ok := errors.AsType[*tex.Error](err); ok {
		p.report(line-1+lineAt(source, fault.Offset), fmt.Errorf("in a formula, %w", err))
		return insert{length: len(whole), html: `<code class="faulty">` + template.HTMLEscapeString(whole) + `</code>`}
	}
	if punctuation != "" {
		html = `<span class="unbroken">` + html + punctuation + `</span>`
	}
	return insert{length: len(whole), html: html}
}

// bracketedFormulaAtStart typesets \[…\] as $$…$$, and \(…\) as $…$.
func (p *Parser) bracketedFormulaAtStart(text string, line int, figure string) insert {
	parts := bracketedFormulaPattern.FindStringSubmatch(text)
	whole, displayed, inline, punctuation := parts[0], parts[1], parts[2], parts[3]
	if paragraphEndPattern.MatchString(whole) {
		return insert{} // These are escaped brackets, in separate paragraphs.
	}
	dollars := "$"
	if displayed != "" {
		dollars = "$$"
	}
	withDollars := dollars + displayed + inline + dollars + punctuation
	return insert{length: len(whole), html: p.formulaAtStart(withDollars, line, figure).html}
}

// environmentAtStart typesets an environment such as equation or align, which needs no dollar signs.
func (p *Parser) environmentAtStart(text string, line int, figure string) insert {
	source := leadingEnvironment(text)
	if source == "" {
		p.report(line, errors.New(`a \begin has no \end`))
		return insert{}
	}
	return insert{length: len(source), html: p.formulaAtStart("$$"+source+"$$", line, figure).html}
}

func (p *Parser) checkedNumberAtStart(text string, line int, figure string) insert {
	span := checkedNumberPattern.FindStringIndex(text)
	if span == nil || span[0] > 0 {
		p.report(line, errCheckedNumber)
		return insert{}
	}
	return insert{length: span[1], html: p.extractCheckedNumbers(text[:span[1]], line, figure)}
}

// checkedNumber is a number in the text, which Check compares with a measure of one figure.
type checkedNumber struct {
	written string
	// approximate allows a gap of 5%. Otherwise the measure must round to what is written.
	approximate bool
	measure     string
	figure      string
	line        int
}

// extractCheckedNumbers records the checked numbers of a text, and replaces each by its bare number.
// One that names no figure is about the given figure.
func (p *Parser) extractCheckedNumbers(text string, line int, figure string) string {
	return checkedNumberPattern.ReplaceAllStringFunc(text, func(match string) string {
		parts := checkedNumberPattern.FindStringSubmatch(match)
		number := checkedNumber{
			written:     parts[1],
			approximate: parts[2] == "~",
			measure:     parts[3],
			figure:      cmp.Or(parts[4], figure),
			line:        line,
		}
		p.lesson.checkedNumbers = append(p.lesson.checkedNumbers, number)
		return number.written
	})
}

// nonBreakingSpaces keeps a short equation, or a number and its unit, on one line.
var nonBreakingSpaces = strings.NewReplacer(
	" = ", "\u00a0=\u00a0",
	" − ", "\u00a0−\u00a0",
	" dB", "\u00a0dB",
	"tr R", "tr\u00a0R",
)

// PlainText prepares a field of the present block that is not Markdown. Its checked numbers are about the named
// figure. Its formulae stay as TeX, which the page has typeset as it does those of a deck.
func (p *Parser) PlainText(text, figure string) string {
	line := p.lineWith(text)
	text = strings.TrimSpace(p.extractCheckedNumbers(text, line, figure))
	p.report(line, p.course.checkFormulae(text))
	var prepared strings.Builder
	for _, piece := range tex.Split(text) {
		switch {
		case piece.IsFormula:
			prepared.WriteString(piece.Written)
		case strings.Contains(piece.Written, "{{"):
			p.report(line, errCheckedNumber)
		default:
			prepared.WriteString(nonBreakingSpaces.Replace(piece.Written))
		}
	}
	return prepared.String()
}

// checkFormulae reports the first faulty formula of some plain texts.
func (c *Course) checkFormulae(texts ...string) error {
	for _, text := range texts {
		// Most texts have no formula, and reading the macros for each would slow the start.
		if !strings.Contains(text, "$") {
			continue
		}
		if _, err := tex.New(c.Macros).Text(text); err != nil {
			return fmt.Errorf("in a formula, %w", err)
		}
	}
	return nil
}
