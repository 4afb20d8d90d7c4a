import type { Equations, Line } from '../net/protocol.gen.ts';
import { RULE_FIELDS } from '../state/rules.ts';
import { html } from '../ui/dom.ts';
import { colourMathML } from '../ui/symbols.ts';

const HEADINGS = { setup: 'At the start', output: 'At each sample', update: 'Then, with the error' };

/** The engine prints the markup from the rule's tree, so no text of the user's is in it but names and numbers. */
function drawLine({ depth, mathml }: Line): HTMLElement {
  const line = html('div', { class: 'typeset-line' });
  line.innerHTML = mathml;
  colourMathML(line);
  line.style.marginLeft = `${1.2 * depth}em`;
  return line;
}

/** Sets a rule as mathematics. A rule that is only an update needs no headings. */
export function typeset(equations: Equations): HTMLElement[] {
  const fields = RULE_FIELDS.filter((field) => equations[field].length > 0);
  return fields.flatMap((field) => {
    const lines = equations[field].map(drawLine);
    if (fields.length === 1 && field === 'update') return lines;
    const heading = field === 'update' && !fields.includes('output') ? HEADINGS.output : HEADINGS[field];
    return [html('small', {}, heading), ...lines];
  });
}
