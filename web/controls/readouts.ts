import type { FilterInfo, Readout } from '../net/protocol.gen.ts';
import { swatch } from '../plot/legend.ts';
import { accessTo } from '../state/access.ts';
import type { Lab, Part } from '../state/lab.ts';
import { assign, button, byId, html, rebuild, setText } from '../ui/dom.ts';
import { explained } from '../ui/notation.ts';

interface Heading {
  title: string;
  help: string;
}

/** The quantities that have a column for theory and one for measurement. */
const PAIRS: Heading[] = [
  { title: 'Steady MSE', help: 'The mean squared error over the steady-state window, ± one standard error' },
  { title: 'Misadjustment', help: 'How far the steady MSE is above Jmin, ± one standard error' },
  { title: 'Settles by n', help: 'When the curve comes within 1 dB of its final value, and stays there' },
];

function cellTexts({ mse, misadjustment, settling, extras = [], timeConstant, multiplications }: Readout): string[] {
  const pairs = [mse, misadjustment, settling, ...extras.map(({ value }) => value)];
  return [...pairs.flatMap(({ predicted, measured }) => [predicted, measured]), timeConstant, multiplications];
}

function heading(text: string, attributes = {}): HTMLElement {
  return html('th', { scope: 'col', ...attributes }, explained(text));
}

function headingRows(corner: HTMLElement, pairs: Heading[]): HTMLElement[] {
  const titles = html(
    'tr',
    {},
    corner,
    ...pairs.map(({ title, help }) => heading(title, { colspan: 2, scope: 'colgroup', title: help })),
    heading('τ', { rowspan: 2, title: 'The predicted time constant of the mean weights’ slowest mode, in samples' }),
    heading('Mults', { rowspan: 2, title: 'Multiplications for each sample, in the textbook form' }),
  );
  const sources = html('tr', {}, ...pairs.flatMap(() => [heading('theory'), heading('measured')]));
  return [titles, sources];
}

/** The table of each filter's numbers, predicted beside measured. A click on a name gives that filter the focus. */
export class Readouts implements Part {
  private readonly lab: Lab;
  private readonly element: HTMLElement;
  private readonly corner = heading('Filter', { rowspan: 2 });
  private readonly head = html('thead');
  private readonly body = html('tbody');

  constructor(lab: Lab, element = byId('readouts')) {
    this.lab = lab;
    this.element = element;
    element.classList.add('readouts');
    element.append(html('table', {}, this.head, this.body));
  }

  update(): void {
    const { frame } = this.lab;
    const filters = frame?.filters ?? [];
    this.element.hidden = !frame || accessTo(this.lab, 'readouts').hidden;
    this.element.classList.toggle('out-of-date', this.lab.stale !== undefined);
    setText(this.corner, frame?.case ? frame.case.replace(' = ', '\u00a0= ') : 'Filter');
    const extras = filters[0]?.readout.extras ?? [];
    const titles = extras.map(({ title }) => title);
    rebuild(this.head, titles, () => headingRows(this.corner, [...PAIRS, ...extras]));
    const identities = [titles, filters.map(({ name, style }) => [name, style])];
    rebuild(this.body, identities, () => filters.map((filter, i) => this.emptyRow(filter, i)));
    for (const [i, { readout }] of filters.entries()) this.fillRow(i, readout);
  }

  private emptyRow({ name, style, readout }: FilterInfo, i: number): HTMLElement {
    const focus = (): void => {
      this.lab.store.change(({ view }) => {
        view.focus = i;
      });
    };
    const title = `Show the equation and the one-filter plots of ${name}`;
    const nameButton = button({ title }, focus, swatch({ kind: 'line', role: 'exact', style }), name);
    return html('tr', {}, html('th', { scope: 'row' }, nameButton), ...cellTexts(readout).map(() => html('td')));
  }

  private fillRow(i: number, readout: Readout): void {
    const { frame, store } = this.lab;
    const row = this.body.rows[i] as HTMLTableRowElement;
    row.hidden = store.state.view.hidden?.includes(i) ?? false;
    row.title = readout.basis;
    const nameButton = row.querySelector('button') as HTMLButtonElement;
    nameButton.disabled = this.lab.locked === true;
    assign(nameButton, { 'aria-pressed': String(i === frame?.focus), 'aria-description': readout.basis });
    for (const [k, text] of cellTexts(readout).entries()) setText(row.cells[k + 1] as Element, text);
  }
}
