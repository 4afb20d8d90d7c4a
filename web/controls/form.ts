import { isClip } from '../data/clips.ts';
import type { Experiment, Settings, Shape } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import { definition, experimentShape, fieldsOf, shapeOfPart, variantOf } from '../state/catalogue.ts';
import { setConvention } from '../state/convention.ts';
import {
  EXAMPLE_P,
  EXAMPLE_R,
  removeFilter,
  setSamplesKeepingWindow,
  setScenario,
  setSurface,
} from '../state/edits.ts';
import { isFrameMisleading, type Lab, type Part } from '../state/lab.ts';
import { type ParameterPath, parameterPaths } from '../state/parameter-paths.ts';
import { faultyRule } from '../state/rules.ts';
import { stepPath } from '../state/step-sizes.ts';
import type { State } from '../state/store.ts';
import { isObject } from '../state/structure.ts';
import { ALL_WEIGHTS, type WeightAction } from '../state/weight-events.ts';
import { byId, html, rebuild } from '../ui/dom.ts';
import { plain } from '../ui/format.ts';
import { writeList, writeMatrix } from '../ui/number-text.ts';
import { EditRuleButton } from './edit-rule-button.ts';
import { EVENT_PATHS, FormBuilder, quietButton } from './form-builder.ts';
import { SweepFields } from './sweep-fields.ts';

function shapeOf(name: keyof Experiment): Shape {
  return shapeOfPart(experimentShape, undefined, name);
}

function section(title: string, ...children: Node[]): HTMLElement {
  return html('fieldset', {}, html('legend', {}, title), ...children);
}

function pathList(id: string, parameters: ParameterPath[]): HTMLElement {
  return html('datalist', { id }, ...parameters.map(({ path, label }) => html('option', { value: path, label })));
}

/** Returns the name of every clip within a value, and the name and the length of every list of objects. */
function variableParts(value: unknown, name = ''): unknown[] {
  if (isClip(value)) return [name];
  if (Array.isArray(value) && value.some(isObject)) {
    return [name, value.length, ...value.flatMap((item) => variableParts(item))];
  }
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([key, part]) => variableParts(part, key));
}

/** Returns all that decides which fields the form has. */
function layoutOf(experiment: Experiment): unknown[] {
  return [experiment.scenario.kind, experiment.filters.map(({ algorithm }) => algorithm), variableParts(experiment)];
}

/** The form under More, which has every parameter that has no slider. */
export class Form implements Part {
  private readonly lab: Lab;
  private readonly more = byId<HTMLDetailsElement>('more');
  private readonly element = byId<HTMLFieldSetElement>('form');
  private readonly builder: FormBuilder;
  private sweepFields: SweepFields[] = [];
  private editButtons: EditRuleButton[] = [];
  /** The store's generation when the form was last built. */
  private generation = 0;

  constructor(lab: Lab) {
    this.lab = lab;
    this.builder = new FormBuilder(lab);
    this.more.addEventListener('toggle', () => {
      this.update();
      if (this.more.open) this.more.scrollIntoView({ block: 'start' });
    });
  }

  update(): void {
    const { fault } = this.lab;
    const { locked, hidden } = accessTo(this.lab, 'more');
    this.more.hidden = hidden;
    this.element.disabled = locked;
    // An experiment that has never run has no picture, and so no working sliders. The form is the only place to mend it.
    const isMendedHere = fault?.path && !fault.missing && faultyRule(this.lab) === undefined;
    if (isFrameMisleading(this.lab) && isMendedHere) this.more.open = true;
    if (!this.more.open) return;
    this.updateLayout();
    for (const field of this.builder.fields.values()) field.update();
    for (const part of [...this.editButtons, ...this.sweepFields]) part.update();
  }

  /** The form is built again only when it needs other fields, and the focus then goes back to where it was. */
  private updateLayout(): void {
    const { state, generation } = this.lab.store;
    const focusedName = document.activeElement?.getAttribute('name') ?? '';
    rebuild(this.element, [generation, layoutOf(state.experiment)], () => {
      this.builder.restart(generation === this.generation);
      this.generation = generation;
      return this.sections();
    });
    const focused = this.element.elements.namedItem(focusedName);
    if (focused instanceof HTMLElement && document.activeElement === document.body) focused.focus();
  }

  private get settings(): Settings | undefined {
    return this.lab.frame?.settings;
  }

  private sections(): HTMLElement[] {
    return [
      this.simulationSection(),
      this.scenarioSection(),
      this.surfaceSection(),
      this.filterSection(),
      this.eventSection(),
      this.sweepSection(),
    ];
  }

  private simulationSection(): HTMLElement {
    const { builder } = this;
    const windowFields = definition('Window').fields.map((shape, end) =>
      builder.field(`window.${shape.name}`, shape, {
        label: `Steady state ${shape.name}`,
        placeholder: () => this.settings?.window[end]?.toString(),
      }),
    );
    return section(
      'Simulation',
      builder.field('samples', shapeOf('samples'), {
        placeholder: () => this.settings?.samples.toString(),
        write: (state, samples) => setSamplesKeepingWindow(state, samples as number | undefined),
      }),
      builder.field('runs', shapeOf('runs'), { placeholder: () => this.settings?.runs.toString() }),
      builder.field('seed', shapeOf('seed')),
      builder.field('rate', shapeOf('rate'), { placeholder: () => this.lab.frame?.recordedRate?.toString() ?? 'none' }),
      builder.field('start', shapeOf('start')),
      ...windowFields,
      builder.field('convention', shapeOf('convention'), {
        write: ({ experiment }, convention) => setConvention(experiment, convention as Experiment['convention']),
      }),
    );
  }

  private scenarioSection(): HTMLElement {
    const { store } = this.lab;
    const { scenario } = store.state.experiment;
    const kinds = definition('Scenario').fields.map(({ name, label, help }) =>
      html('option', { value: name, title: help, selected: name === scenario.kind }, label ?? ''),
    );
    const menu = html('select', { name: 'scenario.kind' }, ...kinds);
    menu.addEventListener('change', () => store.change((state) => setScenario(state, this.lab.frame, menu.value)));
    const hasOwnSection = ({ name }: Shape): boolean => name === 'R' || name === 'p';
    const shapes = fieldsOf(shapeOf('scenario'), scenario).filter((shape) => !hasOwnSection(shape));
    return section(
      'Scenario',
      html('label', { class: 'field' }, html('span', {}, 'Kind'), menu),
      ...this.builder.members('scenario', shapes),
    );
  }

  /** R and p are here in every scenario. Typing either makes the scenario the surface that they define. */
  private surfaceSection(): HTMLElement {
    const brief = (value: number): string => plain(value, 3);
    return section(
      'Type a surface, as in MATLAB',
      this.surfaceField('R', () => writeMatrix(this.settings?.r ?? EXAMPLE_R, brief)),
      this.surfaceField('p', () => writeList(this.settings?.p ?? EXAMPLE_P, brief)),
    );
  }

  private surfaceField(name: 'R' | 'p', placeholder: () => string): HTMLElement {
    const shape = shapeOfPart(shapeOf('scenario'), { kind: 'quadratic' }, name);
    const write = (state: State, value: unknown): void =>
      setSurface(state, this.lab.frame, name, value as unknown[] | undefined);
    return this.builder.field(`scenario.${name}`, shape, { label: name, wide: true, placeholder, write });
  }

  private filterSection(): HTMLElement {
    const { store } = this.lab;
    const { filters } = store.state.experiment;
    this.editButtons = [];
    const groups = filters.map((filter, index) => {
      const path = `filters.${index}`;
      const variant = variantOf('Algorithm', filter);
      // A typed rule has the editor in the place of these.
      const inputs = filter.algorithm === 'rule' ? [] : this.builder.members(path, definition(variant?.of).fields);
      const edit = new EditRuleButton(this.lab, () => index);
      this.editButtons.push(edit);
      const remove = quietButton('Remove this filter', () => store.change((state) => removeFilter(state, index)));
      remove.hidden = filters.length < 2;
      return this.builder.group(path, `${index + 1}. ${variant?.label ?? filter.algorithm}`, [
        ...inputs,
        edit.element,
        remove,
      ]);
    });
    return section('Filters', ...groups);
  }

  /** A new event starts out harmless: halfway through the run, it gives the first filter the step that it has. */
  private eventSection(): HTMLElement {
    const newEvent = (): object => ({
      at: Math.round((this.settings?.samples ?? 0) / 2),
      parameter: stepPath(this.lab.store.state.experiment, 0),
      value: this.lab.frame?.filters[0]?.step ?? 0,
    });
    const changeable = parameterPaths(this.lab.store.state.experiment).filter(({ live }) => live);
    const events = this.builder.list('events', shapeOf('events'), newEvent);
    const weights = [
      { path: ALL_WEIGHTS, label: 'Weights of every filter: clear, freeze or release', live: true },
      ...this.lab.store.state.experiment.filters.map((_, index) => ({
        path: `filters.${index}.weights`,
        label: `Weights of filter ${index + 1}: clear, freeze or release`,
        live: true,
      })),
    ];
    return section(
      'Changes during the run',
      ...events,
      this.weightEventButton('+ Clear the weights', 'clear', 1 / 2),
      this.weightEventButton('+ Freeze them', 'freeze', 1 / 4),
      this.weightEventButton('+ Release them', 'release', 3 / 4),
      pathList(EVENT_PATHS, [...changeable, ...weights]),
    );
  }

  /** The new event comes at some share of the run, and its sample can then be typed. */
  private weightEventButton(text: string, value: WeightAction, share: number): HTMLElement {
    return quietButton(text, () => {
      const event = { at: Math.round((this.settings?.samples ?? 0) * share), parameter: ALL_WEIGHTS, value };
      this.lab.store.change(({ experiment }) => {
        experiment.events = [...(experiment.events ?? []), event];
      });
    });
  }

  private sweepSection(): HTMLElement {
    this.sweepFields = [new SweepFields(this.lab, 0), new SweepFields(this.lab, 1)];
    return section('Sweep: a result against a setting', ...this.sweepFields.map(({ element }) => element));
  }
}
