package homework

import "testing"

func TestAValueIsAWholeArgumentInAFormula(t *testing.T) {
	for written, want := range map[string]string{
		`$\frac{{mu}}{2}$`:                   `$\frac{0.05}{2}$`,
		`$\frac{{mu}}{{M}}$`:                 `$\frac{0.05}{12}$`,
		`$\frac{{{mu}}}{{{M}}}$`:             `$\frac{0.05}{12}$`,
		"$$\nw_{{M}} z^{{M}}\n$$":            "$$\nw_{12} z^{12}\n$$",
		`\(\sqrt[3]{{M}}\)`:                  `\(\sqrt[3]{12}\)`,
		`\begin{align} 2^{{M}} \end{align}`:  `\begin{align} 2^{12} \end{align}`,
		`[{text: $M = {{M}} \cdot {{mu}}$}]`: `[{text: $M = 12 \cdot 0.05$}]`,
		`answer: 2^{{M}}`:                    `answer: 2^12`,
		`\$1 for part_{{M}}, or \$2`:         `\$1 for part_12, or \$2`,
	} {
		got, _, faults := fillIn("test.md", written, values{"M": 12.0, "mu": 0.05}, nil)
		if got != want || len(faults) > 0 {
			t.Errorf("%s becomes %s, with the faults %v", written, got, faults)
		}
	}
}
