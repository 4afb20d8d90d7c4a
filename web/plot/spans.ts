import { svg } from '../ui/dom.ts';
import { runsOf } from '../ui/symbols.ts';

/** A subscript has this share of the size of its text, and drops by this share of that size. */
const SUBSCRIPT_SIZE = 0.78;
const SUBSCRIPT_DROP = 0.22;

/** Returns the content of a text element, with its symbols coloured and its subscripts lowered. */
export function spansOf(sentence: string): (Node | string)[] {
  return runsOf(sentence).map(({ text, colour, isSubscript }, i, runs) => {
    if (isSubscript) {
      const dy = `${(SUBSCRIPT_DROP / SUBSCRIPT_SIZE).toFixed(3)}em`;
      return svg('tspan', { class: colour, 'font-size': `${SUBSCRIPT_SIZE}em`, dy }, text);
    }
    const dy = runs[i - 1]?.isSubscript && `${-SUBSCRIPT_DROP}em`;
    return colour || dy ? svg('tspan', { class: colour, dy }, text) : text;
  });
}
