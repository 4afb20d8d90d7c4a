import type { FilterInfo, Pair, Readout } from '../net/protocol.gen.ts';
import { swatch } from '../plot/legend.ts';
import { accessTo } from '../state/access.ts';
import type { Lab, Part } from '../state/lab.ts';
import { type Attributes, assign, button, byId, html, rebuild, setText } from '../ui/dom.ts';
import { explained, type Wording } from '../ui/notation.ts';

interface Heading {
  title: string;
  /** The engine explains the headings that only some scenarios have. */
  help?: string;
}

/** The quantities that have a column for theory and one for measurement. */
const PAIRS: Heading[] = [{ title: 'Steady MSE' }, { title: 'Misadjustment' }, { title: 'Settles by n' }];
/** The quantities that have one column. */
const SINGLES: Heading[] = [{ title: 'τ' }, { title: 'Cost' }];

const pairTexts = (pairs: Pair[]): string[] => pairs.flatMap(({ predicted, measured }) => [predicted, measured]);

function usualTexts({ mse, misadjustment, settling, timeConstant, multiplications }: Readout): string[] {
  return [...pairTexts([mse, misadjustment, settling]), timeConstant, multiplications];
}

function extraTexts({ extras = [] }: Readout): string[] {
  return pairTexts(extras.map(({ value }) => value));
}

function heading(text: string, attributes: Attributes, wording?: Wording): HTMLElement {
  return html('th', { scope: 'col', ...attributes }, ...explained(text, [text], wording));
}

/** A table with a row for each filter. A click on a name gives that filter the focus. */
class FilterTable {
  private readonly corner = heading('Filter', { rowspan: 2 });
  private readonly head = html('thead');
  private readonly body = html('tbody');
  readonly element = html('table', {}, this.head, this.body);
  private readonly lab: Lab;
  private readonly cellTexts: (readout: Readout) => string[];

  constructor(lab: Lab, cellTexts: (readout: Readout) => string[]) {
    this.lab = lab;
    this.cellTexts = cellTexts;
  }

  update(filters: FilterInfo[], pairs: Heading[], singles: Heading[]): void {
    const { frame } = this.lab;
    const titles = [...pairs, ...singles].map(({ title }) => title);
    setText(this.corner, frame?.case ? frame.case.replace(' = ', '\u00a0= ') : 'Filter');
    rebuild(this.head, titles, () => this.headingRows(pairs, singles));
    const identities = [titles, filters.map(({ name, style }) => [name, style])];
    rebuild(this.body, identities, () => filters.map((filter, i) => this.emptyRow(filter, i)));
    for (const [i, { readout }] of filters.entries()) this.fillRow(i, readout);
  }

  private headingRows(pairs: Heading[], singles: Heading[]): HTMLElement[] {
    const titles = html(
      'tr',
      {},
      this.corner,
      ...pairs.map(({ title, help }) => heading(title, { colspan: 2, scope: 'colgroup' }, { meaning: help })),
      ...singles.map(({ title }) => heading(title, { rowspan: 2 })),
    );
    const halves = pairs.flatMap(() => [
      heading('theory', {}, { details: () => this.basis() }),
      heading('measured', {}),
    ]);
    return [titles, html('tr', {}, ...halves)];
  }

  /** Says what the theory of the filter in focus rests on. */
  private basis(): string[] {
    const { frame } = this.lab;
    const filter = frame?.filters[frame.focus];
    return filter ? [`${filter.name} is chosen in the table. ${filter.readout.basis}`] : [];
  }

  private emptyRow({ name, style, readout }: FilterInfo, i: number): HTMLElement {
    const focus = (): void => {
      this.lab.store.change(({ view }) => {
        view.focus = i;
      });
    };
    const title = `Show the equation and the one-filter plots of ${name}`;
    const nameButton = button({ title }, focus, swatch({ kind: 'line', role: 'exact', style }), name);
    return html('tr', {}, html('th', { scope: 'row' }, nameButton), ...this.cellTexts(readout).map(() => html('td')));
  }

  private fillRow(i: number, readout: Readout): void {
    const { frame, store } = this.lab;
    const row = this.body.rows[i] as HTMLTableRowElement;
    row.hidden = store.state.view.hidden?.includes(i) ?? false;
    const nameButton = row.querySelector('button') as HTMLButtonElement;
    nameButton.disabled = this.lab.locked === true;
    assign(nameButton, { 'aria-pressed': String(i === frame?.focus), 'aria-description': readout.basis });
    for (const [k, text] of this.cellTexts(readout).entries()) setText(row.cells[k + 1] as Element, text);
  }
}

/** Each filter's numbers, predicted beside measured. Those that only some scenarios have get a second table. */
export class Readouts implements Part {
  private readonly lab: Lab;
  private readonly element: HTMLElement;
  private readonly usual: FilterTable;
  private readonly extra: FilterTable;

  constructor(lab: Lab, element = byId('readouts')) {
    this.lab = lab;
    this.element = element;
    this.usual = new FilterTable(lab, usualTexts);
    this.extra = new FilterTable(lab, extraTexts);
    element.classList.add('readouts');
    element.append(this.usual.element, this.extra.element);
  }

  update(): void {
    const { frame } = this.lab;
    const filters = frame?.filters ?? [];
    const extras = filters[0]?.readout.extras ?? [];
    this.element.hidden = !frame || accessTo(this.lab, 'readouts').hidden;
    this.element.classList.toggle('out-of-date', this.lab.stale !== undefined);
    this.usual.update(filters, PAIRS, SINGLES);
    this.extra.element.hidden = extras.length === 0;
    this.extra.update(extras.length === 0 ? [] : filters, extras, []);
  }
}
