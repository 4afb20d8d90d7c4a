import { html } from '../ui/dom.ts';
import { withSubscripts } from '../ui/format.ts';
import { explained } from '../ui/notation.ts';
import type { CaptionedTable } from './tables.ts';

/** The first cell of each row heads it. */
export function tableElement({ caption, head, rows }: CaptionedTable): HTMLElement {
  const heading = (text: string, scope: string): HTMLElement =>
    html('th', { scope }, ...explained(text, withSubscripts(text)));
  const cell = (text: string): HTMLElement => html('td', {}, ...withSubscripts(text));
  const headRow = html('tr', {}, ...head.map((text) => heading(text, 'col')));
  const bodyRows = rows.map(([first = '', ...rest]) => html('tr', {}, heading(first, 'row'), ...rest.map(cell)));
  const table = html('table', {}, html('thead', {}, headRow), html('tbody', {}, ...bodyRows));
  if (caption) table.prepend(html('caption', {}, caption));
  return table;
}
