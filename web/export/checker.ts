import { decimalMarkButtons, refusalText } from '../data/messages.ts';
import { onceBack, post, upload } from '../net/http.ts';
import type { Frame, Report, Row } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import type { Lab, Part } from '../state/lab.ts';
import { button, byId, html, rebuild, setText } from '../ui/dom.ts';
import { Sheet } from '../ui/sheet.ts';
import { curvesChart } from './check-curves.ts';
import { FileButtons } from './file-buttons.ts';

const PROGRAM_NAME = /\.(py|ipynb|m|mlx|jl|r|c|cpp|java|js)$/i;
const RUN_IT_YOURSELF = 'The lab does not run programs. Run yours, and upload the numbers that it gives.';

/** The sheet "Check my code". It has the server compare the user's numbers with one of the filters. */
export class Checker implements Part {
  private readonly lab: Lab;
  private readonly sheet = new Sheet('check', 'checker', () => this.update());
  private readonly content = byId('checker-content');
  private readonly signalsButton: HTMLElement;
  /** This is for steepest descent, which works on R and p. */
  private readonly statisticsButton: HTMLElement;
  private readonly filterMenu = html('select', { name: 'checked-filter' });
  private readonly filterChoice = html('label', { class: 'row' }, html('span', {}, 'Compare with'), this.filterMenu);
  private readonly task = html('p');
  private readonly picker = html('input', { type: 'file', id: 'mine', 'aria-label': 'Your numbers', hidden: true });
  private readonly uploadButton = button({}, () => this.picker.click());
  private readonly report = html('div', { id: 'report', role: 'status' });
  /** The filter that the user chose, and the store's generation then. Another experiment starts afresh. */
  private choice: { index: number; generation: number } | undefined;
  /** The check whose report is shown or awaited, with the experiment and filter that it is about. */
  private current: { subject: string } | undefined;

  constructor(lab: Lab) {
    this.lab = lab;
    const files = new FileButtons(lab, this.sheet, byId('checker-status'));
    this.signalsButton = files.ofResult('Download x and d', 'inputs.csv', 'format=inputs');
    this.statisticsButton = files.ofResult('Download R and p', 'statistics.csv', 'format=statistics');
    const buttons = [this.signalsButton, this.statisticsButton, this.uploadButton, this.picker];
    this.content.append(this.filterChoice, this.task, html('div', { class: 'row' }, ...buttons), this.report);

    this.filterMenu.addEventListener('change', () => {
      this.choice = { index: this.filterMenu.selectedIndex, generation: lab.store.generation };
      this.update();
    });
    this.picker.addEventListener('change', () => {
      void this.check(this.picker.files?.[0], '');
      this.picker.value = '';
    });
    this.sheet.element.addEventListener('drop', (event) => {
      event.preventDefault();
      void this.check(event.dataTransfer?.files[0], '');
    });
  }

  update(): void {
    const { frame, store } = this.lab;
    // A landscape has no samples, R or p to work on.
    this.sheet.setHidden(accessTo(this.lab, 'export').hidden || store.state.experiment.scenario.kind === 'landscape');
    if (!this.sheet.isOpen) return;
    this.content.hidden = !frame;
    if (!frame) return;
    const index = this.filterIndex;
    const names = frame.filters.map(({ name }) => name);
    rebuild(this.filterMenu, names, () => names.map((name) => html('option', {}, name)));
    this.filterMenu.selectedIndex = index;
    this.filterChoice.hidden = names.length === 1;

    const isDescent = this.lab.store.state.experiment.filters[index]?.algorithm === 'sd';
    this.signalsButton.hidden = isDescent;
    this.statisticsButton.hidden = !isDescent;
    setText(this.uploadButton, `Upload my ${isDescent ? 'J(n)' : 'e(n)'} or weights`);
    setText(this.task, this.taskText(frame, index, isDescent));
    if (this.current?.subject === this.subject) return;
    this.current = undefined;
    this.report.replaceChildren();
  }

  private get filterIndex(): number {
    const { frame, store } = this.lab;
    const { choice } = this;
    if (choice?.generation === store.generation && frame?.filters[choice.index]) return choice.index;
    return Math.max(0, frame?.sampled ?? 0);
  }

  private get subject(): string {
    return JSON.stringify([this.lab.store.state.experiment, this.filterIndex]);
  }

  private taskText(frame: Frame, index: number, isDescent: boolean): string {
    const { events, start } = this.lab.store.state.experiment;
    const { taps, samples } = frame.settings;
    const inputs = isDescent ? `for ${samples} steps on the lab’s R and p` : 'on the lab’s x and d';
    const task = `Run your own ${frame.filters[index]?.caption}, with ${taps} ${taps === 1 ? 'tap' : 'taps'}, ${inputs}.`;
    // The samples already show a change to the scenario, but R and p are those at the start.
    const concernsFilter = (path: string): boolean =>
      path.startsWith(`filters.${index}.`) || (isDescent && path.startsWith('scenario'));
    const hasChanges = events?.some(({ parameter }) => concernsFilter(String(parameter)));
    const sentences = [task];
    if (start) sentences.push('Start from zeros, or from the weights given as Start under Run.');
    if (hasChanges) sentences.push('Make the changes that are marked on the timeline too.');
    sentences.push(`Save ${isDescent ? 'J(n)' : 'e(n)'} or the weights in a text file, one number on each line.`);
    return sentences.join(' ');
  }

  private async check(file: File | undefined, decimal: string): Promise<void> {
    if (!file) return;
    const check = { subject: this.subject };
    this.current = check;
    this.report.replaceChildren(html('p', {}, 'Checking…'));
    const content = await this.fetchReport(file, decimal).then(reportElements, (error: unknown) =>
      this.refusalElements(file, error),
    );
    if (this.current !== check) return;
    this.report.replaceChildren(...content);
    this.report.scrollIntoView({ block: 'nearest' });
  }

  private async fetchReport(file: File, decimal: string): Promise<Report> {
    const { experiment } = this.lab.store.state;
    const filters = [this.filterIndex];
    const files = [{ id: await upload(file, decimal), name: file.name }];
    const response = await post('check', { experiment, filters, files });
    return (await response.json()) as Report;
  }

  private refusalElements(file: File, error: unknown): HTMLElement[] {
    const text = html('p', { class: 'fault' }, refusalText(file.name, error));
    onceBack(error, () => text.remove());
    const advice = PROGRAM_NAME.test(file.name) ? [html('p', {}, RUN_IT_YOURSELF)] : [];
    return [text, ...advice, ...decimalMarkButtons(error, (decimal) => void this.check(file, decimal))];
  }
}

function reportElements({ right, text, rows, curves }: Report): HTMLElement[] {
  const elements = [html('p', { class: right ? 'right' : 'fault' }, text), ...curvesChart(curves)];
  return rows.length > 0 ? [...elements, differenceTable(rows)] : elements;
}

function differenceTable(rows: Row[]): HTMLElement {
  const headings = ['yours', 'the lab’s'].map((name) => html('th', { scope: 'col' }, name));
  const body = rows.map(({ where, yours, lab, differs }) =>
    html(
      'tr',
      { class: differs && 'differs' },
      html('th', { scope: 'row' }, differs ? `${where} ≠` : where),
      html('td', {}, yours),
      html('td', {}, lab),
    ),
  );
  return html('table', {}, html('thead', {}, html('tr', {}, html('td'), ...headings)), html('tbody', {}, ...body));
}
