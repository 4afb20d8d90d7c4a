package course

import (
	"regexp"
	"strings"
	"testing"
)

func TestAFaultyLessonIsRefusedWithItsLineAndCause(t *testing.T) {
	for want, text := range map[string]string{
		"01-test.md:1: the head that opens":            "---\ntitle: T\n",
		"01-test.md:3: expected a whole number":        "---\ntitle: T\nminutes: ten\n---\n",
		`01-test.md:7: in a formula, the command \foo`: head + "$$\na +\n\\foo$$\n",
		"01-test.md:8: in a formula":                   head + block("fold", "\nText\n$\\foo$\n"),
		"01-test.md:6: HTML is not shown":              head + "<!-- $ -->\nA <b>bold</b> word\n",
		"cannot be inside a list":                      head + "- ```figure F\n  name: m\n  ```\n",
		"01-test.md:5: a formula that opens":           head + "It costs $5.\n",
		`01-test.md:5: \eqref is TeX outside`:          head + `See \eqref{wiener}.`,
		"must open with a line of ---":                 "title: T\n---\n",
		"``` is never closed":                          head + "```figure F\nname: m\n",
		`01-test.md:7: the block "figrue"`:             head + "\n\n" + block("figrue"),
		"needs a title":                                head + "```figure\n" + marble + "```\n",
		`on the figure "m", but there is none`:         head + "It is {{1.5 = jmin @m}}.\n",
		"a checked number is written":                  head + "It is {{jmin}}.\n",
		`01-test.md:11: name: "m" must be new`:         head + block("figure", marble) + block("figure", marble),
		`from: "marbel" is neither`:                    head + block("figure", "name: m\nfrom: marbel\n"),
		`"m" was not found. If it is a faulty`:         head + block("figure", "name: m\n") + block("figure", "name: n\nfrom: m\n"),
		"view: must list the panels":                   head + block("figure", "name: m\nfrom: marble\n"),
		"needs either from or experiment":              head + block("figure", "name: m\n"),
	} {
		_, err := parse(text)
		expectError(t, err, want)
	}
}

// expectBlockFaults adds each set of lines to a sound figure, and expects the error that is its key.
func expectBlockFaults(t *testing.T, kind string, linesByError map[string]string) {
	t.Helper()
	for want, lines := range linesByError {
		_, err := parse(head + block(kind, marble, lines, "\n"))
		expectError(t, err, want)
	}
}

func TestAFaultyFigureIsRefused(t *testing.T) {
	expectBlockFaults(t, "figure", map[string]string{
		`01-test.md:9: the field "captoin"`:                                   "captoin: x",
		`01-test.md:9: filters.0.nu: unknown field "nu" (did you mean "mu"?)`: "set: {filters.0.nu: 1}",
		`"please" is unknown. Between braces, put single quotes`:              "sliders: [{label: Step, please}]",
		`show: "clock" is unknown`:                                            "show: [clock]",
		"a logarithmic one needs min above 0":                                 "sliders: [{set: filters.0.mu, label: Step, min: 0, max: 3}]",
		"no such entry":                                                       "sliders: [{set: filters.1.mu, label: Step, min: 1, max: 3}]",
	})
}

func TestAFaultyPredictionIsRefused(t *testing.T) {
	const point = "kind: point\nprompt: P\n"
	expectBlockFaults(t, "predict", map[string]string{
		`kind: "essay" is unknown`:            "kind: essay",
		"answer: [1] does not answer a point": point + "answer: [1]",
		"tolerance: is 0":                     point + "answer: [1, 2]",
		"is not an expression":                point + "answer: [1, 2]\ntolerance: 1\nmeasure: 1 +",
		`hide: "start" is unknown`:            point + "hide: [start]",
		"exactly one must be marked right":    "kind: choice\nprompt: P\nchoices: [{text: a, when: a}, {text: b, when: b}]",
	})
}

func TestAFaultyChallengeIsRefused(t *testing.T) {
	expectBlockFaults(t, "challenge", map[string]string{
		"a challenge needs":      stepSlider + "prompt: P",
		"needs from, to or both": stepSlider + "prompt: P\nhints: [H]\nsolution: [1]\ngoals: [{say: S, measure: jmin}]",
	})
}

func TestMarkdownAndFormulaeLeaveEachOtherAlone(t *testing.T) {
	mathML := regexp.MustCompile(`<math.*?</math>`)
	for text, want := range map[string]string{
		"*So* $a_1 * b_1 * c$, and":            `<p><em>So</em> <span class="unbroken">M,</span> and</p>`,
		"So\n$$a$$\n$$b$$\nand *then* $c$":     `<p>So</p><p>MM</p><p>and <em>then</em> M</p>`,
		`So \(a_1\), and \[b \\[1ex] c\]`:      `<p>So <span class="unbroken">M,</span> and </p><p>M</p>`,
		`From \$5 to \$6`:                      `<p>From $5 to $6</p>`,
		"`$a$ {{b}}` and $c$":                  `<p><code>$a$ {{b}}</code> and M</p>`,
		"```sh\necho $A <b> {{\n```":           `<pre tabindex="0"><code class="language-sh">echo $A &lt;b&gt; {{</code></pre>`,
		"$$\na\n- b\n=\nc\n$$":                 `<p>M</p>`,
		"> $$a\n> + b$$":                       `<blockquote><p>M</p></blockquote>`,
		"| $|a|$ |\n|---|":                     `<table><thead><tr><th>M</th></tr></thead></table>`,
		`$$\text{if $a$}$$`:                    `<p>M</p>`,
		"\\begin{align}\na &= b\n\\end{align}": `<p>M</p>`,
		`$\newcommand{\a}{b}$ then $\a$`:       `<p> then M</p>`,
		"````fold F\n```c\nx = $1\n```\n````":  `<pre tabindex="0"><code class="language-c">x = $1</code></pre>`,
	} {
		lesson, err := parse(head + text + "\n")
		got := mathML.ReplaceAllString(strings.ReplaceAll(proseOf(lesson), "\n", ""), "M")
		if err != nil || got != want {
			t.Errorf("%s\ngot  %s, %v\nwant %s", text, got, err, want)
		}
	}
}
