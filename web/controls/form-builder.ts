import { isClip } from '../data/clips.ts';
import type { Shape } from '../net/protocol.gen.ts';
import { definition, itemNoun } from '../state/catalogue.ts';
import type { Lab } from '../state/lab.ts';
import { readParameter, writeParameter } from '../state/parameters.ts';
import { button, html } from '../ui/dom.ts';
import { Field, type FieldOptions } from './field.ts';

/** The fields of a clip that choose which samples of its recording are used. */
const CLIP_RANGE: Shape[] = [
  { type: 'integer', name: 'from', label: 'From sample', auto: '0', help: 'The first sample that is used.' },
  { type: 'integer', name: 'to', label: 'To sample', auto: 'the end', help: 'One past the last sample that is used.' },
];

/** The id of the list of paths that an event's box offers. */
export const EVENT_PATHS = 'event-paths';

export function quietButton(text: string, action: () => void): HTMLButtonElement {
  return button({ class: 'quiet' }, action, text);
}

/** Makes the inputs for parameters of any shape, from the engine's declarations. */
export class FormBuilder {
  /** The fields of the form, by path. */
  fields = new Map<string, Field>();
  private previousFields = new Map<string, Field>();
  private readonly lab: Lab;
  /** The paths of the groups that the user has opened. They stay open when the form is built again. */
  private readonly openGroups = new Set<string>();

  constructor(lab: Lab) {
    this.lab = lab;
  }

  /** Begins a new form. With keepText it reuses the last form's fields, so text that cannot be read stays in them. */
  restart(keepText: boolean): void {
    this.previousFields = keepText ? this.fields : new Map();
    this.fields = new Map();
  }

  field(path: string, shape: Shape, options?: FieldOptions): HTMLElement {
    const previous = this.previousFields.get(path);
    const field = previous?.shape === shape ? previous : new Field(this.lab, path, shape, options);
    this.fields.set(path, field);
    return field.element;
  }

  /** Returns the inputs for some fields of the object at a path. */
  members(path: string, shapes: Shape[]): Node[] {
    return shapes.flatMap((shape) => {
      const memberPath = `${path}.${shape.name}`;
      if (shape.item?.type === 'object') return this.list(memberPath, shape);
      if (shape.item?.type === 'list') return this.moreSignals(memberPath, shape, shape.item);
      if (definition(shape.of).short) return this.source(memberPath, shape);
      if (shape.type === 'list') return this.numbers(memberPath, shape);
      const isEventParameter = /^events\.\d+\.parameter$/.test(memberPath);
      return [this.field(memberPath, shape, { suggestions: isEventParameter ? EVENT_PATHS : undefined })];
    });
  }

  /** Returns a group that the user can open and close. */
  group(path: string, title: string, children: Node[]): HTMLElement {
    const group = html('details', { open: this.openGroups.has(path) }, html('summary', {}, title), ...children);
    group.addEventListener('toggle', () => {
      if (group.open) this.openGroups.add(path);
      else this.openGroups.delete(path);
    });
    return group;
  }

  /** Returns the inputs for a list of objects, with buttons that add and remove one. */
  list(path: string, shape: Shape, newItem: () => object = () => ({})): Node[] {
    const { store } = this.lab;
    const items = (): unknown[] => {
      const given = readParameter(store.state.experiment, path) ?? shape.default;
      return Array.isArray(given) ? given : [];
    };
    const setItems = (list: unknown[]): void =>
      store.change(({ experiment }) => writeParameter(experiment, path, list.length > 0 ? list : undefined));
    const noun = itemNoun(shape);
    const article = /^[aeiou]/.test(noun) ? 'an' : 'a';

    const rows = items().map((_, index) => {
      const inputs = this.members(`${path}.${index}`, definition(shape.item?.of).fields);
      const remove = quietButton(`Remove this ${noun}`, () => setItems(items().toSpliced(index, 1)));
      return html('div', { class: 'item' }, ...inputs, remove);
    });
    return [...rows, quietButton(`+ Add ${article} ${noun}`, () => setItems([...items(), newItem()]))];
  }

  /** A list of numbers has one box. If a clip of a recording stands for it, the clip's range has boxes too. */
  private numbers(path: string, shape: Shape): Node[] {
    const box = this.field(path, shape, { wide: shape.formula });
    if (!isClip(readParameter(this.lab.store.state.experiment, path))) return [box];
    return [box, html('div', { class: 'item' }, ...this.members(path, CLIP_RANGE))];
  }

  /** Further signals are added under Your data. Here each has the boxes that the first one has. */
  private moreSignals(path: string, { help }: Shape, item: Shape): Node[] {
    const signals = readParameter(this.lab.store.state.experiment, path);
    if (!Array.isArray(signals)) return [];
    return signals.flatMap((_, i) => this.numbers(`${path}.${i}`, { ...item, label: `Input ${i + 2}`, help }));
  }

  /** A source shows its power, which is what a bare number in its place means. Its other fields go in a group. */
  private source(path: string, shape: Shape): Node[] {
    const { fields, short } = definition(shape.of);
    const power = fields.find(({ name }) => name === short) as Shape;
    const others = fields.filter((field) => field !== power);
    return [
      this.field(`${path}.${short}`, power, { label: `${shape.label} power` }),
      this.group(path, `${shape.label}: shape and tones`, this.members(path, others)),
    ];
  }
}
