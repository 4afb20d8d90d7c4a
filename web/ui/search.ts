// Finds the cards of a gallery by their words.

/** What can be typed for a symbol that is on no keyboard. */
const NAMES: Record<string, string> = { μ: 'mu', χ: 'chi', τ: 'tau', λ: 'lambda', ε: 'epsilon' };

/** A text that says in any of these ways that a filter diverges is found by all of them. */
const DIVERGENCE = /diverg|blows? up|unstable/;
const DIVERGENCE_WORDS = ' diverges divergence divergent blows blowing up unstable instability explodes';

/** Ignores case and the kind of dash, and takes "equalizer" for "equaliser" and "color" for "colour". */
function simplified(text: string): string {
  return text
    .toLowerCase()
    .replace(/[μχτλε]/g, (symbol) => NAMES[symbol] ?? symbol)
    .replace(/[-–/(“"]/g, ' ')
    .replace(/([iy])z/g, '$1s')
    .replace(/our/g, 'or');
}

/** Drops a word's ending, so that "cancelling", "canceller" and "cancellation" are all "cancel". */
function stemOf(word: string): string {
  return word.replace(/^([a-z]{4,}?)(ation|ing|er|ed)?s?$/, '$1').replace(/ll$/, 'l');
}

/** Reports whether each word of a query, but for its ending, begins a word of a text. "Eight" is not in "weights". */
export function matches(query: string, text: string): boolean {
  const searched = ` ${simplified(text)}${DIVERGENCE.test(text) ? DIVERGENCE_WORDS : ''}`;
  return simplified(query)
    .split(/\s+/)
    .every((word) => searched.includes(` ${stemOf(word)}`));
}
