// Package param declares parameters. A parameter is a struct field, and its tags say the rest:
//
//	json     its name in an experiment
//	label    its name on the page
//	symbol   its letter in equations
//	help     one sentence for the manual and the tooltip
//	range    allowed values, as an interval: "[0,1)"
//	options  allowed words, separated by spaces
//	words    what the page calls each option, separated by bars
//	block    the block of the diagram, or the other page of the setup, in which it is edited
//	picture  how package sketch draws it there
//	fold     the heading under which it is folded away until it is used
//	needs    a field without which it changes nothing, and is not shown
//	length   the greatest length of a list
//	default  its value when left out, in JSON
//	auto     instead of default: how the value is derived when left out (the field is then nil)
//	replaces other fields that set the same thing, and that Set therefore clears
//	is       flags: required; live, if an event may change it; formula, if a list may be text in n
//
// Decoding, validation, error messages, the page's controls and the reference tables all derive
// from these tags.
package param
