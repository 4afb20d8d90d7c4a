import { isClip } from '../data/clips.ts';
import type { Shape } from '../net/protocol.gen.ts';
import { definition, fieldsOf, itemNoun } from '../state/catalogue.ts';
import { sameJson } from '../state/json.ts';
import type { Lab, Part } from '../state/lab.ts';
import { readParameter, shapeAt, writeParameter } from '../state/parameters.ts';
import { button, html } from '../ui/dom.ts';
import { Field, type FieldOptions } from './field.ts';
import { fieldOptions } from './field-options.ts';

/** The fields of a clip that choose which samples of its recording are used. */
const CLIP_RANGE: Shape[] = [
  { type: 'integer', name: 'from', label: 'From sample', auto: '0', help: 'The first sample that is used.' },
  { type: 'integer', name: 'to', label: 'To sample', auto: 'the end', help: 'One past the last sample that is used.' },
];

/** The button's name lets it keep the focus when the form is built again. */
export function quietButton(text: string, action: () => void, name = text): HTMLButtonElement {
  return button({ class: 'quiet', name }, action, text);
}

export function note(text: string): HTMLElement {
  return html('p', { class: 'hint' }, text);
}

/** Returns a frame for the inputs of one thing, such as a filter or a tone. */
export function card(title: string, inputs: Node[], remove?: () => void): HTMLElement {
  const heading = html('div', { class: 'heading' }, html('b', {}, title));
  if (remove) heading.append(button({ class: 'quiet', 'aria-label': `Remove ${title}` }, remove, 'Remove'));
  return html('div', { class: 'card', role: 'group', 'aria-label': title }, heading, ...inputs);
}

/** Makes the inputs for parameters of any shape, from the engine's declarations, and keeps them up to date. */
export class FormBuilder implements Part {
  private readonly lab: Lab;
  private readonly optionsByPath: Record<string, FieldOptions>;
  /** The fields of the form, by path. */
  private fields = new Map<string, Field>();
  private previousFields = new Map<string, Field>();
  private otherParts: Part[] = [];
  /** Whether each fold is open. It stays so when the form is built again. */
  private readonly openFolds = new Map<string, boolean>();

  constructor(lab: Lab) {
    this.lab = lab;
    this.optionsByPath = fieldOptions(lab);
  }

  update(): void {
    for (const part of [...this.fields.values(), ...this.otherParts]) part.update();
  }

  /** Begins a new form. With keepText it reuses the last form's fields, so text that cannot be read stays in them. */
  restart(keepText: boolean): void {
    this.previousFields = keepText ? this.fields : new Map();
    this.fields = new Map();
    this.otherParts = [];
    if (!keepText) this.openFolds.clear();
  }

  /** Has a part that is not a field updated with the form, and returns its element. */
  include(part: Part & { element: HTMLElement }): HTMLElement {
    this.otherParts.push(part);
    return part.element;
  }

  field(path: string, shape: Shape, options = this.optionsByPath[path]): HTMLElement {
    const previous = this.previousFields.get(path);
    const field = previous && sameJson(previous.shape, shape) ? previous : new Field(this.lab, path, shape, options);
    this.fields.set(path, field);
    return field.element;
  }

  /** Returns the inputs for the parameter at a path. */
  inputs(path: string, shape: Shape): Node[] {
    if (shape.item?.type === 'object') return this.list(path, shape);
    if (path === 'scenario.moreInputs') return this.moreSignals(path, shape);
    if (definition(shape.of).short) return this.source(path, shape);
    if (shape.of) return [card(shape.label ?? '', this.members(path, fieldsOf(shape, this.read(path))))];
    if (!isClip(this.read(path))) return [this.field(path, shape)];
    return [this.field(path, shape), card('Part of the recording', this.members(path, CLIP_RANGE))];
  }

  /** Returns the inputs for some fields of the object at a path. The folded ones come last. */
  members(path: string, shapes: Shape[]): Node[] {
    const inputsOf = (shape: Shape): Node[] => this.inputs(`${path}.${shape.name}`, shape);
    const titles = new Set(shapes.flatMap(({ fold }) => fold ?? []));
    const folds = Array.from(titles, (title) => {
      const folded = shapes.filter(({ fold }) => fold === title);
      const isUsed = folded.some(({ name }) => this.read(`${path}.${name}`));
      return this.fold(`${path} ${title}`, title, folded.flatMap(inputsOf), isUsed);
    });
    return [...shapes.filter(({ fold }) => !fold).flatMap(inputsOf), ...folds];
  }

  addItem(path: string, item: object): void {
    this.setItems(path, [...this.items(path), item]);
  }

  removeItem(path: string, index: number): void {
    this.setItems(path, this.items(path).toSpliced(index, 1));
  }

  private read(path: string): unknown {
    return readParameter(this.lab.store.state.experiment, path);
  }

  private items(path: string): unknown[] {
    const given = this.read(path) ?? shapeAt(this.lab.store.state.experiment, path).default;
    return Array.isArray(given) ? given : [];
  }

  private setItems(path: string, items: unknown[]): void {
    this.lab.store.change(({ experiment }) => writeParameter(experiment, path, items.length > 0 ? items : undefined));
  }

  private fold(key: string, title: string, children: Node[], startsOpen: boolean): HTMLElement {
    const open = this.openFolds.get(key) ?? startsOpen;
    const fold = html('details', { open }, html('summary', {}, title), ...children);
    fold.addEventListener('toggle', () => this.openFolds.set(key, fold.open));
    return fold;
  }

  /** Returns a card for each object of a list, and a button that adds one. */
  private list(path: string, shape: Shape): Node[] {
    const noun = itemNoun(shape);
    const cards = this.items(path).map((_, index) => {
      const inputs = this.members(`${path}.${index}`, definition(shape.item?.of).fields);
      const title = `${noun.charAt(0).toUpperCase()}${noun.slice(1)} ${index + 1}`;
      return card(title, inputs, () => this.removeItem(path, index));
    });
    const add = quietButton(`+ Add a ${noun}`, () => this.addItem(path, {}), `add to ${path}`);
    return [...cards, html('div', { class: 'field' }, add, note(shape.help ?? ''))];
  }

  /** Further signals are added under Your data. Here each has the boxes that the first one has. */
  private moreSignals(path: string, { help }: Shape): Node[] {
    return this.items(path).flatMap((_, i) =>
      this.inputs(`${path}.${i}`, { type: 'list', label: `Input ${i + 2}`, help }),
    );
  }

  /** A source starts with its power, which is what a bare number in its place means. One within a card is folded. */
  private source(path: string, { of, label = '', help = '', block }: Shape): Node[] {
    const { fields, short } = definition(of);
    const powerFirst = fields.toSorted((a, b) => Number(b.name === short) - Number(a.name === short));
    const inputs = [note(help), ...this.members(path, powerFirst)];
    return block ? inputs : [this.fold(path, label, inputs, Boolean(this.read(path)))];
  }
}
