// Shows what the server understood of a file: its first rows, with what is taken from them marked.

import type { ColumnPreview, FilePreview, RowPreview } from '../net/protocol.gen.ts';
import { assign, button, html, svg } from '../ui/dom.ts';
import { pretty } from '../ui/format.ts';

const OUTLINE_WIDTH = 100;
const OUTLINE_HEIGHT = 20;

export type SignalName = 'x' | 'd';

/** What is taken from one file. Columns and samples are counted from 0. */
export interface Taken {
  x?: number;
  moreInputs: (number | undefined)[];
  d?: number;
  from: number;
  /** Whether the signals' use has a place for d. */
  takesD: boolean;
}

export interface SummaryActions {
  onColumn(signal: SignalName, column: number): void;
  onFirstSample(sample: number): void;
}

export function columnName(file: FilePreview, index: number): string {
  const numbered = `${file.noun} ${index + 1}`;
  const name = file.columns[index]?.name;
  return name ? `${numbered}: ${name}` : numbered;
}

export class FileSummary {
  readonly element: HTMLElement;
  private readonly file: FilePreview;
  private readonly actions: SummaryActions;
  /** Each of these marks one button or cell. */
  private readonly markers: ((taken: Taken) => void)[] = [];

  constructor(name: string, file: FilePreview, actions: SummaryActions) {
    this.file = file;
    this.actions = actions;
    const article = file.format.startsWith('8') ? 'an' : 'a';
    const length = `${file.samples.toLocaleString('en')} samples`;
    const timing = file.rate > 0 ? ` at ${pretty(file.rate)} Hz, ${pretty(file.samples / file.rate, 3)} s` : '';
    const corner = html('th', { scope: 'col' }, file.rows[0]?.number ? 'Row' : 'Sample');
    const head = html('tr', {}, corner, ...file.columns.map((column, index) => this.columnHead(column, index)));
    const rows = file.rows.map((row) => this.row(row));
    const table = html('table', {}, html('thead', {}, head), html('tbody', {}, ...rows));
    this.element = html(
      'section',
      { class: 'understood' },
      html('p', {}, html('b', {}, name), ` is ${article} ${file.format}: ${length}${timing}.`),
      html('div', { class: 'columns' }, table),
    );
  }

  mark(taken: Taken): void {
    for (const marker of this.markers) marker(taken);
  }

  private columnHead(column: ColumnPreview, index: number): HTMLElement {
    const name = columnName(this.file, index);
    const buttons = (['x', 'd'] as const).map((signal) => {
      const label = `Use ${name} as ${signal}`;
      const toggle = button({ 'aria-label': label, title: label }, () => this.actions.onColumn(signal, index), signal);
      this.markers.push((taken) => {
        assign(toggle, { 'aria-pressed': String(taken[signal] === index), hidden: signal === 'd' && !taken.takesD });
      });
      return toggle;
    });
    const hasNumbers = column.low.length > 0;
    // A table's own headings are in its rows.
    const hasOwnRows = Boolean(this.file.rows[0]?.number);
    const caption = hasOwnRows || !column.name ? `${this.file.noun} ${index + 1}` : column.name;
    const content = [html('span', {}, caption), ...(hasNumbers ? [outline(column), ...buttons] : [])];
    return html('th', { scope: 'col', class: !column.signal && 'unused' }, ...content);
  }

  private row({ number, cells, sample, isHeading }: RowPreview): HTMLElement {
    const width = this.file.columns.length;
    if (sample === undefined && !isHeading) {
      const text = html('td', { colspan: width, class: 'skipped' }, cells.join('  '));
      return html('tr', {}, html('th', { scope: 'row' }, String(number)), text);
    }
    const dataCells = this.file.columns.map((_, index) => {
      const cell = html('td', {}, cells[index] ?? '');
      this.markers.push(({ x, moreInputs, d, from }) => {
        const isBefore = sample !== undefined && sample < from;
        const isTaken = sample !== undefined && [x, ...moreInputs, d].includes(index);
        assign(cell, { class: isBefore ? 'skipped' : isTaken && 'taken' });
      });
      return cell;
    });
    const label = sample === undefined ? String(number) : this.startButton(number, sample);
    return html('tr', { class: isHeading && 'heading' }, html('th', { scope: 'row' }, label), ...dataCells);
  }

  private startButton(row: number, sample: number): HTMLElement {
    const label = row ? `Start from row ${row}` : `Start from sample ${sample}`;
    const start = button(
      { 'aria-label': label, title: label },
      () => this.actions.onFirstSample(sample),
      String(row || sample),
    );
    this.markers.push(({ from }) => assign(start, { 'aria-pressed': String(from === sample) }));
    return start;
  }
}

/** Draws a column's waveform, as the band between its lows and its highs. */
function outline({ low, high }: ColumnPreview): SVGElement {
  const least = Math.min(...low);
  const range = Math.max(...high) - least || 1;
  const point = (value: number, i: number): string => {
    const x = (OUTLINE_WIDTH * i) / Math.max(1, low.length - 1);
    const y = OUTLINE_HEIGHT - 1 - ((OUTLINE_HEIGHT - 2) * (value - least)) / range;
    return `${x} ${y}`;
  };
  const points = [...high.map(point), ...low.map(point).reverse()];
  const band = svg('path', { d: points.length > 0 && `M${points.join('L')}z` });
  const viewBox = `0 0 ${OUTLINE_WIDTH} ${OUTLINE_HEIGHT}`;
  return svg('svg', { viewBox, preserveAspectRatio: 'none', 'aria-hidden': 'true' }, band);
}
