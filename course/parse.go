package course

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/yuin/goldmark/ast"

	"adaptlab/course/tex"
)

// Parser builds one lesson. It goes on after a fault, so that an author sees all of them at once.
type Parser struct {
	course     *Course
	lesson     *Lesson
	readers    map[string]BlockReader
	typesetter *tex.Typesetter
	// text is the whole file, and line is where the block that is being read begins.
	text string
	line int
	// hasLeftOutBlock is true once a block has been too faulty to read.
	hasLeftOutBlock bool
}

// Block is a fenced block of one of the kinds that a Parser has a reader for.
type Block struct {
	// Source is the body. Its Line is where the opening fence stands.
	Source
	// Title follows the kind on the opening line.
	Title string
}

// BlockReader makes a part of a lesson from a block. If it fails, the fault is noted and the block is left out.
type BlockReader func(*Parser, Block) (Part, error)

// headPattern captures the YAML between the two lines of --- that may open a lesson.
var headPattern = regexp.MustCompile(`(?s)\A\s*---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|\z)`)

// ParseLesson reads a lesson from the text of one of the course's files. It always returns one, which lists its
// own faults. The readers, which may be nil, add kinds of block or replace them. It is safe for concurrent use.
func (c *Course) ParseLesson(file, text string, readers map[string]BlockReader) *Lesson {
	p := c.newParser(file, text)
	p.readers = map[string]BlockReader{
		"fold":      readFold,
		"figure":    readFigure,
		"predict":   readPrediction,
		"challenge": readChallenge,
	}
	maps.Copy(p.readers, readers)
	p.parseFileName()
	p.parseBody(p.parseMarkdown(p.parseHead(), 1, ""))
	p.findFiguresOfCheckedNumbers()
	p.lesson.Title = cmp.Or(p.lesson.Title, titleOf(file))
	p.lesson.Faults = p.lesson.Faults.Sorted()
	return p.lesson
}

func (c *Course) newParser(file, text string) *Parser {
	return &Parser{
		course:     c,
		lesson:     &Lesson{File: file, Images: map[string]Image{}},
		typesetter: tex.New(c.Macros),
		text:       text,
		line:       1,
	}
}

// Lesson returns the lesson as far as it has been read.
func (p *Parser) Lesson() *Lesson { return p.lesson }

// report notes a fault, unless it is nil.
func (p *Parser) report(line int, err error) {
	p.lesson.Faults.Add(p.lesson.File, line, err)
}

// lineWith finds a text that came from the YAML of the present block, by its first few characters.
func (p *Parser) lineWith(text string) int {
	const enough = 30
	start, _, _ := strings.Cut(text[:min(enough, len(text))], "\n")
	lines := strings.SplitN(p.text, "\n", p.line)
	rest := lines[len(lines)-1]
	offset := max(0, strings.Index(rest, start))
	return p.line - 1 + lineAt(rest, offset)
}

func (p *Parser) parseFileName() {
	name, err := nameOf(p.lesson.File)
	p.report(1, err)
	p.lesson.Name = name
	if prefix := fileNumberPattern.FindStringSubmatch(stemOf(p.lesson.File)); prefix != nil {
		number, _ := strconv.Atoi(prefix[1]) // One that is too large becomes the largest.
		p.lesson.Number = max(1, number)
	}
}

var unopenedHeadPattern = regexp.MustCompile(`^\s*(title|question|minutes|values|hidden):`)

// ReadHead decodes the YAML that may open a file. It returns the rest of the text, in which the head's lines are empty.
func ReadHead(file, text string, dst any) (head Source, body string, err error) {
	head = newSource(file, 0, "")
	match := headPattern.FindStringSubmatchIndex(text)
	if match == nil {
		if strings.HasPrefix(text, "---") {
			err = errors.New("the head that opens with --- is never closed by another line of ---")
		}
		if unopenedHeadPattern.MatchString(text) {
			err = errors.New("a head must open with a line of ---, above its first field")
		}
		return head, text, err
	}
	if start, end := match[2], match[3]; start >= 0 {
		head = newSource(file, lineAt(text, start)-1, text[start:end])
	}
	body = strings.Repeat("\n", lineAt(text, match[1])-1) + text[match[1]:]
	return head, body, head.Decode(dst)
}

// parseHead reads the lesson's head, if it has one, and returns the rest of its text.
func (p *Parser) parseHead() (body string) {
	var head struct {
		Title    string
		Question string
		Minutes  int
	}
	_, body, err := ReadHead(p.lesson.File, p.text, &head)
	p.report(1, err)
	p.lesson.Title = head.Title
	p.lesson.Question = head.Question
	p.lesson.Minutes = head.Minutes
	return body
}

// parseBody adds a part for each block, and one for each stretch of prose between them.
func (p *Parser) parseBody(body *document) {
	var prose []ast.Node
	addProse := func() {
		if html := body.render(prose...); html != "" {
			p.lesson.Parts = append(p.lesson.Parts, Part{Prose: html})
		}
		prose = nil
	}
	for node := body.root.FirstChild(); node != nil; node = node.NextSibling() {
		heading, isHeading := node.(*ast.Heading)
		fence, isFence := node.(*ast.FencedCodeBlock)
		switch {
		case isHeading && heading.Level == 1 && p.lesson.Title == "" && node.PreviousSibling() == nil:
			p.lesson.Title = body.textOf(heading)
		case isFence && p.readers[string(fence.Language(body.source))] != nil:
			addProse()
			p.addBlock(body, fence)
		default:
			prose = append(prose, node)
		}
	}
	addProse()
}

func (p *Parser) addBlock(body *document, fence *ast.FencedCodeBlock) {
	kind, title := body.infoOf(fence)
	p.line = body.lineAt(fence.Pos())
	block := Block{Source: newSource(p.lesson.File, p.line, string(fence.Lines().Value(body.source))), Title: title}
	if title == "" {
		p.report(p.line, fmt.Errorf("a %s needs a title, on its opening line", kind))
	}
	part, err := p.readers[kind](p, block)
	if err != nil {
		p.report(block.Line, block.Locate(err))
		p.hasLeftOutBlock = true
		return
	}
	p.lesson.Parts = append(p.lesson.Parts, part)
	if part.Figure != nil {
		p.lesson.Figures = append(p.lesson.Figures, part.Figure)
	}
}

// checkFence reports a fenced block that is unclosed, or that would be shown as code although it was meant otherwise.
func (p *Parser) checkFence(body *document, fence *ast.FencedCodeBlock) error {
	if !body.isClosed(fence) {
		return errors.New("a block that opens with ``` is never closed")
	}
	kind, _ := body.infoOf(fence)
	if p.readers[kind] != nil {
		if body.isNested || fence.Parent() != body.root {
			return fmt.Errorf("a %s cannot be inside a list, a quotation or another block", kind)
		}
		return nil
	}
	for _, known := range slices.Sorted(maps.Keys(p.readers)) {
		// A shorter kind, such as fold, is too near the names of languages.
		if levenshtein.ComputeDistance(strings.ToLower(kind), known) <= len(known)/3 {
			return fmt.Errorf("the block %q is unknown (did you mean %q?)", kind, known)
		}
	}
	return nil
}

func readFold(p *Parser, block Block) (Part, error) {
	return Part{Prose: p.nestedMarkdown(block.text, 1, ""), Fold: block.Title}, nil
}

// findFiguresOfCheckedNumbers runs last, since a number may name a figure further down.
func (p *Parser) findFiguresOfCheckedNumbers() {
	if len(p.lesson.Faults) > 0 {
		return // The figure may be one that was left out.
	}
	for _, number := range p.lesson.checkedNumbers {
		if p.lesson.Figure(number.figure) == nil {
			const format = "the number %s is measured on the figure %q, but there is none; end it with @NAME"
			p.report(number.line, fmt.Errorf(format, number.written, number.figure))
		}
	}
}
