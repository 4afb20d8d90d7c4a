package pgfplots

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// These lists give each character, and then its TeX. They use only what LaTeX has with no further package.
const (
	textSymbols = `\ \textbackslash{} { \{ } \} $ \$ & \& # \# % \% _ \_ ^ \textasciicircum{} ~ \textasciitilde{}`
	mathSymbols = `α \alpha β \beta γ \gamma δ \delta ε \varepsilon ϵ \epsilon ζ \zeta η \eta θ \theta ι \iota κ \kappa λ \lambda
		μ \mu µ \mu ν \nu ξ \xi π \pi ρ \rho σ \sigma τ \tau υ \upsilon φ \varphi ϕ \phi χ \chi ψ \psi ω \omega
		Γ \Gamma Δ \Delta Θ \Theta Λ \Lambda Ξ \Xi Π \Pi Σ \Sigma Φ \Phi Ψ \Psi Ω \Omega 𝓜 \mathcal{M} ŵ \hat{w}
		− {-} ± {\pm} × {\times} · {\cdot} ≈ {\approx} ≤ {\le} ≥ {\ge} ≠ {\ne} < {<} > {>} | | ‖ \| ∇ \nabla ∞ \infty √ \surd
		→ {\to} ← {\gets} ½ \frac12 ° ^\circ ′ ' ∗ {*} ∠ \angle`
	subscripts   = "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₒₓₖₘₙₚₛₜᵢⱼ"
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᴴᵀ"
)

var (
	texOfText = pairs(textSymbols)
	texOfMath = pairs(mathSymbols)
	// namedSubscriptPattern finds the symbols that the lab writes with their subscript on the line, such as λmax.
	namedSubscriptPattern = regexp.MustCompile(`(\\lambda|\\mu)\$(max|min|ms)\b|\b(J)(min|ex)\b`)
)

func pairs(list string) map[rune]string {
	table := map[rune]string{}
	fields := strings.Fields(list)
	for i := 0; i < len(fields); i += 2 {
		table[[]rune(fields[i])[0]] = fields[i+1]
	}
	return table
}

// escape returns TeX that prints a text as it is. A filter's name can thus run no command.
// Letters that are in no list are left for LaTeX, which reads UTF-8.
func escape(text string) string {
	var tex strings.Builder
	for _, character := range norm.NFC.String(text) {
		plain := strings.ReplaceAll(norm.NFKC.String(string(character)), "−", "-")
		switch {
		case texOfText[character] != "":
			tex.WriteString(texOfText[character])
		case texOfMath[character] != "":
			tex.WriteString("$" + texOfMath[character] + "$")
		case strings.ContainsRune(subscripts, character):
			tex.WriteString("${}_{" + plain + "}$")
		case strings.ContainsRune(superscripts, character):
			tex.WriteString("${}^{" + plain + "}$")
		case unicode.IsSpace(character) || unicode.IsControl(character):
			tex.WriteString(" ")
		default:
			tex.WriteRune(character)
		}
	}
	return namedSubscriptPattern.ReplaceAllStringFunc(tex.String(), func(match string) string {
		parts := namedSubscriptPattern.FindStringSubmatch(match)
		if parts[1] != "" {
			return parts[1] + `_{\mathrm{` + parts[2] + `}}$`
		}
		return `$J_{\mathrm{` + parts[4] + `}}$`
	})
}
