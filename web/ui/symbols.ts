// Each of the three sliders has a colour, and its symbols have that colour wherever they are written.

/** A stretch of text that is set in one way. */
export interface Run {
  text: string;
  /** The class that colours it, if it is a slider's symbol or the subscript of one. */
  colour?: string;
  isSubscript?: boolean;
}

const COLOUR_BY_SYMBOL: Record<string, string> = { μ: 'of-step', χ: 'of-spread', M: 'of-taps' };
/** The spread is a ratio of eigenvalues, so they share its colour. A λ with no subscript is the forgetting factor. */
const EIGENVALUE = /^λ(max|min|[₀-₉]+)$/;
/** The group makes a split keep each symbol, at the odd positions. */
const SYMBOL = /([λJμ](?:max|min|ms)|λ[₀-₉]+|μ(?!s)|χ|(?<![\w'-])M(?![\w'-]))/;

/** Returns the class that colours a symbol such as μ or λmax, if it has one. */
export function colourOf(symbol: string): string | undefined {
  if (EIGENVALUE.test(symbol)) return COLOUR_BY_SYMBOL.χ;
  return COLOUR_BY_SYMBOL[symbol.replace(/^μ(ms|max|min)$/, 'μ')];
}

/** Splits a sentence at its coloured symbols, and at the subscripts of λmax, Jmin and their like. */
export function runsOf(sentence: string): Run[] {
  const runs = sentence.split(SYMBOL).flatMap((part, position): Run[] => {
    if (position % 2 === 0) return [{ text: part }];
    const colour = colourOf(part);
    const [letter = '', subscript = ''] = part.split(/(?=max|min|ms)/);
    return [
      { text: letter, colour },
      { text: subscript, colour, isSubscript: true },
    ];
  });
  return runs.filter(({ text }) => text !== '');
}

/** Colours the symbols in the MathML within an element. */
export function colourMathML(element: ParentNode): void {
  for (const identifier of element.querySelectorAll('mi')) {
    const colour = COLOUR_BY_SYMBOL[identifier.textContent ?? ''];
    if (colour) identifier.classList.add(colour);
  }
}
