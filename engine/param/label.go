package param

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Label gives an Error its Subject, from the labels along its path in root. Names overrides what
// some paths are called, such as "LMS 2" for "filters.0". Other errors, and nil, pass through.
func Label(err error, root any, names map[string]string) error {
	fault, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	labelled := *fault
	labelled.Subject, _ = NameOf(root, fault.Path, names)
	return &labelled
}

// noun is what one step along a path is called.
type noun struct {
	text string
	// field is the parameter that the step names, if it names one.
	field Field
	// proper marks a name such as "LMS" or "tone 2", which takes no article.
	proper bool
	// implied marks a noun that is left out when a part of it is named. "Noise" is clear enough
	// without "of the scenario".
	implied bool
}

// NameOf names as much of a path in root as is declared, innermost first: "frequency of tone 2 of the input".
// It also returns the symbol of that parameter, if it has one. Names is as for Label.
func NameOf(root any, path string, names map[string]string) (subject, symbol string) {
	v := reflect.ValueOf(root)
	nouns := []noun{{text: cmp.Or(names[""], "this"), proper: true, implied: true}}
	walked := ""
	for step := range strings.SplitSeq(path, ".") {
		child, name, ok := labelStep(v, step, &nouns[len(nouns)-1])
		if !ok {
			break
		}
		v = child
		walked = joinPath(walked, step)
		if given, ok := names[walked]; ok {
			name.text = given
			name.proper = true
		}
		nouns = append(nouns, name)
	}
	slices.Reverse(nouns)
	subject = nouns[0].text
	for _, owner := range nouns[1:] {
		switch {
		case owner.implied:
		case owner.proper:
			subject += " of " + owner.text
		default:
			subject += " of the " + owner.text
		}
	}
	return subject, nouns[0].field.Symbol
}

// WordsFor returns what the page calls an option of the parameter at a path in root, or a variant of the union
// whose key is there. Any other text is returned as it is.
func WordsFor(root any, path, option string) string {
	v := reflect.ValueOf(root)
	var name noun
	for step := range strings.SplitSeq(path, ".") {
		if !v.IsValid() {
			return option
		}
		if union := unions[v.Type()]; union != nil && step == union.Key {
			if i := slices.Index(union.names(), option); i >= 0 {
				return union.Variants[i].Label
			}
		}
		v, name, _ = labelStep(v, step, &name)
	}
	if i := slices.Index(name.field.Options, option); i >= 0 && name.field.Words != nil {
		return name.field.Words[i]
	}
	return option
}

// UnitOf returns the unit of the parameter at a path in root, or of the list that it is an entry of.
func UnitOf(root any, path string) (unit string) {
	v := reflect.ValueOf(root)
	var name noun
	for step := range strings.SplitSeq(path, ".") {
		v, name, _ = labelStep(v, step, &name)
		unit = cmp.Or(name.field.Unit, unit)
	}
	return unit
}

// ShortName returns the parameter's symbol or else its label, as that is written in a sentence.
func (f Field) ShortName() string { return cmp.Or(f.Symbol, inSentence(f.Label), f.Name) }

// labelStep returns the part of v that a step names, and its noun. It may mark the parent's noun as implied.
func labelStep(v reflect.Value, step string, parent *noun) (reflect.Value, noun, bool) {
	v = contentOf(v)
	if !v.IsValid() {
		return v, noun{}, false
	}
	if v.Type() == namedType {
		parent.implied = true
		return reflect.ValueOf(v.Interface().(Named)[step]), noun{text: "parameter " + step}, true
	}
	index, err := strconv.Atoi(step)
	if err == nil {
		return labelEntry(v, index, parent)
	}
	if v.Type() == listType {
		v = reflect.ValueOf(Clip{})
	}
	if v.Kind() != reflect.Struct {
		return v, noun{}, false
	}
	field, ok := fieldNamed(v.Type(), step)
	if !ok {
		return v, noun{}, false
	}
	name := noun{text: cmp.Or(inSentence(field.Label), field.Name), field: field, implied: unions[field.Type] != nil}
	return field.in(v), name, true
}

// labelEntry calls entry 0 of a list of objects labelled Tones "tone 1", and that of any other list "entry 1".
func labelEntry(v reflect.Value, index int, parent *noun) (reflect.Value, noun, bool) {
	name := noun{text: fmt.Sprint("entry ", index+1), proper: true}
	if v.Kind() != reflect.Slice {
		return reflect.Value{}, name, v.Type() == listType
	}
	if singular, ok := strings.CutSuffix(parent.text, "s"); ok && !parent.proper {
		name.text = fmt.Sprint(singular, " ", index+1)
		parent.implied = true
	}
	if index < 0 || index >= v.Len() {
		return reflect.Zero(v.Type().Elem()), name, true
	}
	return v.Index(index), name, true
}

// contentOf follows pointers and interfaces. A nil pointer gives the zero value of its type.
func contentOf(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			return reflect.Zero(v.Type().Elem())
		}
		v = v.Elem()
	}
	return v
}

// inSentence drops a label's capital, unless it starts with an abbreviation such as "AR".
func inSentence(label string) string {
	letters := []rune(label)
	if len(letters) > 1 && !unicode.IsUpper(letters[1]) {
		letters[0] = unicode.ToLower(letters[0])
	}
	return string(letters)
}
