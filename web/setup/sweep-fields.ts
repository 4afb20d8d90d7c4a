import type { Experiment, Shape, SweptParameter } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import type { Lab, Part } from '../state/lab.ts';
import { includingPath, type NamedPath, type ParameterPath, parameterPaths } from '../state/parameter-paths.ts';
import { shapeAt } from '../state/parameters.ts';
import type { State } from '../state/store.ts';
import { removeSwept, sweptParameters } from '../state/sweep.ts';
import { termsAt } from '../state/terms.ts';
import { assign, html, rebuild, setText } from '../ui/dom.ts';
import { TextEntry } from '../ui/number-entry.ts';
import { algorithmShape } from './filter-inputs.ts';
import { sweepValuesFormat } from './parameter-text.ts';

type Values = SweptParameter['values'];

interface Choice {
  value: unknown;
  label: string;
}

/** Returns every value of a parameter that has only a few. */
function choicesOf({ type, options = [], words = [] }: Shape): Choice[] {
  if (type === 'boolean') return [false, true].map((value) => ({ value, label: value ? 'On' : 'Off' }));
  return options.map((value, i) => ({ value, label: words[i] ?? value }));
}

const ALGORITHM_PATH = /^filters\.\d+\.algorithm$/;

function exampleFor(path: string, { type, unit, item }: Shape): string {
  if (type === 'integer') return '1:25';
  if (unit) return '0.05:0.05:0.45';
  if (item || (type === 'list' && !path.includes('.parameters.'))) return '[[1, 0.5], [1, 0.9]]';
  return 'logspace(-3, -1, 20)';
}

/** Opens the plot of the sweep, in the first panel that does not hold the learning curves. */
function openPlot({ view }: State, open: string[]): void {
  if (open.includes('against')) return;
  const index = open.findIndex((name) => name !== 'learning');
  view.panels = index < 0 ? ['against', ...open].slice(0, 4) : open.with(index, 'against');
}

/** The menu of settings and the values to try, for the first parameter of a sweep or for the second. */
export class SweepFields implements Part {
  readonly element: HTMLElement;
  private readonly lab: Lab;
  private readonly index: number;
  private readonly path: string;
  private readonly menu: HTMLSelectElement;
  private readonly entry: TextEntry<Values>;
  private readonly valuesField: HTMLElement;
  private readonly checkboxes = html('div', { class: 'tiles', role: 'group' });
  private readonly hint = html('small', { class: 'hint' });
  /** A setting that has been chosen, and is not swept until it has values. */
  private waiting: string | undefined;

  constructor(lab: Lab, index: 0 | 1) {
    this.lab = lab;
    this.index = index;
    this.path = index === 0 ? 'sweep' : 'sweep.second';
    const [setting, values] = index === 0 ? ['Setting', 'Values'] : ['Second setting', 'Its values'];
    this.menu = html('select', { name: `${this.path}.parameter`, 'aria-label': setting });
    this.menu.addEventListener('change', () => this.choose(this.menu.value));
    this.entry = new TextEntry(sweepValuesFormat, {
      name: `${this.path}.values`,
      label: values,
      terms: () => termsAt(lab, this.parameter),
      onCommit: (list) => this.setValues(list),
    });
    const field = (label: string, ...parts: Node[]): HTMLElement =>
      html('label', { class: 'field wide' }, html('span', {}, label), ...parts);
    this.valuesField = field(values, this.entry.element, this.hint);
    this.element = html('div', {}, field(setting, this.menu), this.valuesField, this.checkboxes);
    this.checkboxes.ariaLabel = values;
  }

  update(): void {
    const { parameter, shape, swept, waiting } = this;
    this.element.hidden = this.index > 0 && !this.experiment.sweep;
    const choices = choicesOf(shape);
    this.valuesField.hidden = parameter === '' || choices.length > 0;
    this.showChoices(choices);
    const offered = this.offered();
    rebuild(this.menu, offered, () => offered.map(({ path, label }) => html('option', { value: path }, label)));
    this.menu.value = parameter;
    this.entry.show(waiting ? undefined : swept?.values);
    const example = exampleFor(parameter, shape);
    assign(this.entry.input, { placeholder: example });
    setText(this.hint, `Type a range or a list, such as ${example}, and press Enter.`);
    if (this.entry.isMarked) return;
    const isAtFault = !waiting && this.lab.fault?.path.startsWith(`${this.path}.values`) === true;
    assign(this.entry.input, { 'aria-invalid': isAtFault && 'true', 'aria-describedby': isAtFault && 'error' });
  }

  private get experiment(): Experiment {
    return this.lab.store.state.experiment;
  }

  private get swept(): SweptParameter | undefined {
    return sweptParameters(this.experiment)[this.index];
  }

  private get parameter(): string {
    return this.waiting ?? String(this.swept?.parameter ?? '');
  }

  private get shape(): Shape {
    return ALGORITHM_PATH.test(this.parameter) ? algorithmShape() : shapeAt(this.experiment, this.parameter);
  }

  private get ticked(): unknown[] {
    const values = this.waiting ? undefined : this.swept?.values;
    return Array.isArray(values) ? values : [];
  }

  private offered(): NamedPath[] {
    const other = sweptParameters(this.experiment)[1 - this.index]?.parameter;
    const isOffered = ({ path, isWhole }: ParameterPath): boolean => !isWhole && path !== other;
    const offered = [{ path: '', label: 'None' }, ...parameterPaths(this.experiment).filter(isOffered)];
    return includingPath(this.experiment, offered, this.parameter);
  }

  private showChoices(choices: Choice[]): void {
    rebuild(this.checkboxes, choices, () => choices.map((choice) => this.checkbox(choice)));
    for (const [i, checkbox] of this.checkboxes.querySelectorAll('input').entries()) {
      checkbox.checked = this.ticked.includes(choices[i]?.value);
    }
  }

  private checkbox({ value, label }: Choice): HTMLElement {
    const checkbox = html('input', { type: 'checkbox' });
    checkbox.addEventListener('change', () => {
      const values = checkbox.checked ? [...this.ticked, value] : this.ticked.filter((other) => other !== value);
      this.setValues(values.length > 0 ? values : undefined);
    });
    return html('label', {}, checkbox, label);
  }

  private choose(parameter: string): void {
    this.waiting = parameter === this.swept?.parameter ? undefined : parameter;
    this.entry.replace(undefined);
    // The algorithms are too many to run unasked.
    const values = ALGORITHM_PATH.test(parameter) ? [] : choicesOf(this.shape).map(({ value }) => value);
    if (parameter === '') this.setValues(undefined);
    else if (this.waiting && values.length > 0) this.setValues(values);
    this.update();
  }

  /** No values end the sweep of this parameter. */
  private setValues(values: Values | undefined): void {
    const { lab, parameter, index } = this;
    const before = this.swept?.parameter;
    this.waiting = undefined;
    lab.store.change((state) => {
      const { experiment } = state;
      if (values === undefined) {
        removeSwept(experiment, (path) => path === String(before));
        return;
      }
      if (index === 0) experiment.sweep = { ...experiment.sweep, parameter, values };
      else if (experiment.sweep) experiment.sweep.second = { parameter, values };
      const open = lab.frame?.plots.map(({ name }) => name) ?? [];
      if (parameter !== before && !accessTo(lab, 'plots').locked) openPlot(state, open);
    });
  }
}
