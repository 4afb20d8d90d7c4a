import type { Fact } from '../net/protocol.gen.ts';
import { html, rebuild, setText } from '../ui/dom.ts';
import { formula } from '../ui/format.ts';
import { explained } from '../ui/notation.ts';

/** Draws the numbers about the Wiener problem. The scope says when they hold, if that is not always. */
export function drawFacts(element: Element, facts: Fact[], scope = ''): void {
  const symbols = facts.map(({ symbol }) => symbol);
  const hasScope = scope !== '' && facts.length > 0;
  rebuild(element, [symbols, scope], () => {
    const entries = facts.map(factEntry);
    return hasScope ? [...entries, html('small', { class: 'facts-scope' }, `These hold ${scope}.`)] : entries;
  });
  for (const [i, { value }] of facts.entries()) {
    setText(element.children[i]?.lastElementChild as Element, ` = ${value}`);
  }
}

/** Its last child takes the value. */
function factEntry({ symbol, help }: Fact): HTMLElement {
  const typeset = html('span', { class: 'maths' }, ...formula(symbol));
  return html('span', {}, ...explained(symbol, [typeset], { meaning: help }), html('span'));
}
