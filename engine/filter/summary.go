package filter

import (
	"fmt"
	"maps"
	"reflect"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"adaptlab/engine/param"
	"adaptlab/engine/rule"
)

// This file takes an algorithm's equation and its multiplications from its rule.

// Summarise completes the description that Describe gave for a setting.
func Summarise(a Algorithm, d Description, setting rule.Setting) Description {
	stated := a.(Stated)
	own := a.Describe(setting.Taps)
	var s summary
	if _, isTyped := a.(*TypedRule); isTyped {
		s = summarise(stated, d, setting)
	} else {
		s = cachedSummary(stated, d, setting)
	}
	d.Equation = s.equation
	d.Multiplications = s.multiplications
	if own.Multiplications > 0 {
		d.Multiplications = own.Multiplications
	}
	return d
}

type summary struct {
	equation        string
	multiplications float64
}

// summarise counts the multiplications for real data, so that all the filters are counted alike.
// A rule that makes sense only for complex data is counted as it runs.
func summarise(a Stated, d Description, setting rule.Setting) summary {
	notation := notationOf(a, setting.Complex)
	program := d.Program
	if program == nil {
		// A whole number of blocks gives the exact mean for one sample.
		setting.Samples = 1
		for _, size := range sizesOf(a) {
			setting.Samples *= size
		}
	}
	if program == nil || setting.Complex || setting.Paths.Secondary > 0 || setting.Training != nil {
		setting.Complex = false
		setting.Training = nil      // The decisions of a receiver are no part of the algorithm.
		setting.Paths.Secondary = 0 // The air does that work, and not the filter.
		if forRealData, err := Compile(a, setting); err == nil {
			program = forRealData
		}
	}
	s := summary{equation: mustParse(a.RuleText()).Headline(notation)}
	if program != nil {
		s.multiplications = program.Cost().Multiplications
	}
	if d.Deterministic {
		s.multiplications -= float64(setting.Taps) // It has no output wᴴx to find.
	}
	return s
}

// mustParse is for the rule of the catalogue, or for one that a plan has compiled already.
// The result is shared, and must not be modified.
func mustParse(text rule.Text) *rule.Rule {
	if parsed, ok := parsedRules.Get(text); ok {
		return parsed
	}
	parsed, err := rule.Parse(text)
	if err != nil {
		panic(fmt.Sprintf("filter: %v", err))
	}
	parsedRules.Add(text, parsed)
	return parsed
}

// parsedRules saves parsing a rule again for each frame. Making it fails only for a size below 1.
var parsedRules, _ = lru.New[rule.Text, *rule.Rule](64)

// sizesOf returns the values of an algorithm's fields that hold whole numbers.
func sizesOf(a Algorithm) (sizes []int) {
	fields := reflect.ValueOf(a).Elem()
	for i := range fields.NumField() {
		if field := fields.Field(i); field.Kind() == reflect.Int {
			sizes = append(sizes, int(field.Int()))
		}
	}
	return sizes
}

// summaries saves compiling a rule again at each move of a slider. It is emptied when it is full.
var summaries = struct {
	sync.Mutex
	byKey map[summaryKey]summary
}{byKey: map[summaryKey]summary{}}

const mostSummaries = 1024

type summaryKey struct {
	text          rule.Text
	variant       string
	sizes         string
	taps, samples int
	paths         rule.Paths
	isComplex     bool
}

func cachedSummary(a Stated, d Description, setting rule.Setting) summary {
	key := summaryKey{
		text:      a.RuleText(),
		variant:   d.Variant,
		sizes:     fmt.Sprint(sizesOf(a), EstimationSamplesOf(a) > 0),
		taps:      setting.Taps,
		samples:   setting.Samples,
		paths:     setting.Paths,
		isComplex: setting.Complex,
	}
	summaries.Lock()
	s, ok := summaries.byKey[key]
	summaries.Unlock()
	if ok {
		return s
	}
	s = summarise(a, d, setting)
	summaries.Lock()
	defer summaries.Unlock()
	if len(summaries.byKey) >= mostSummaries {
		clear(summaries.byKey)
	}
	summaries.byKey[key] = s
	return s
}

// notationOf writes each parameter as the symbol on its slider.
func notationOf(a Algorithm, isComplex bool) rule.Notation {
	symbols := map[string]string{}
	for _, field := range param.Fields(reflect.TypeOf(a).Elem()) {
		if field.Symbol != "" && !isStartingValue(field) {
			symbols[field.Name] = field.Symbol
		}
	}
	if EstimationSamplesOf(a) > 0 {
		maps.Copy(symbols, map[string]string{"R": "R̂", "p": "p̂"})
	}
	return rule.Notation{Complex: isComplex, Symbols: symbols}
}

// isStartingValue reports whether the field is one such as ε(0), which the rule goes on to change.
func isStartingValue(field param.Field) bool { return strings.HasSuffix(field.Symbol, "(0)") }
