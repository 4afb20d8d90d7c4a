import type { Shape } from '../net/protocol.gen.ts';
import { isSliderHidden } from '../state/access.ts';
import { defaultStepText } from '../state/convention.ts';
import type { Lab, Part } from '../state/lab.ts';
import { readParameter, writeParameter } from '../state/parameters.ts';
import { keepingSliders } from '../state/step-sizes.ts';
import type { State } from '../state/store.ts';
import { sampleRate, termsAt } from '../state/terms.ts';
import { assign, html, setText } from '../ui/dom.ts';
import { plain } from '../ui/format.ts';
import { TextEntry } from '../ui/number-entry.ts';
import { formatFor } from './parameter-text.ts';

/** How many characters fit in a box. */
const ROOM = { usual: 12, wide: 32 };

export interface FieldOptions {
  /** Returns what an empty box stands for, in the place of the declared default. */
  placeholder?(): string | undefined;
  /** Reports whether the parameter means nothing in this experiment, so that it needs no box. */
  isIdle?(): boolean;
  /** Takes the place of simply writing the parameter, for one that affects others. */
  write?(state: State, value: unknown): void;
}

/** Lists need the whole width of the form, and so do menus with long options. */
function isWide({ type, words = [], auto = '' }: Shape): boolean {
  const hasLongOption = words.length > 0 && [...words, auto].some((word) => word.length > ROOM.usual);
  return hasLongOption || ['list', 'array', 'any'].includes(type);
}

/** One labelled input for one parameter: a menu, a checkbox or a text box. An empty box means the default. */
export class Field implements Part {
  readonly element: HTMLElement;
  readonly shape: Shape;
  private readonly input: HTMLInputElement | HTMLSelectElement;
  private readonly entry: TextEntry<unknown> | undefined;
  private readonly hint = html('small', { class: 'hint' });
  private readonly lab: Lab;
  private readonly path: string;
  private readonly options: FieldOptions;

  constructor(lab: Lab, path: string, shape: Shape, options: FieldOptions = {}) {
    this.lab = lab;
    this.path = path;
    this.shape = shape;
    this.options = options;
    if (shape.options) {
      this.input = this.makeMenu(shape);
    } else if (shape.type === 'boolean') {
      this.input = this.makeCheckbox();
    } else {
      this.entry = new TextEntry(formatFor(shape), {
        terms: () => termsAt(lab, this.meantPath),
        onCommit: (value) => this.set(value),
      });
      this.input = this.entry.input;
    }
    this.input.name = path;
    const control = this.entry?.element ?? this.input;
    const label = this.makeLabel();
    // Otherwise the hint and the reason, which are inside the label element too, would become part of the name.
    assign(this.input, { 'aria-label': label.textContent });
    const reason = this.entry?.reasonElement ?? '';
    this.element = html('label', { class: 'field' }, label, control, reason, this.hint);
    this.element.classList.toggle('wide', isWide(shape));
  }

  update(): void {
    const { input, entry, shape } = this;
    const value = readParameter(this.lab.store.state.experiment, this.path) ?? undefined;
    const isHiddenByLink = isSliderHidden(this.lab.store.state.view, this.path, this.lab.frame?.settings.spreadPath);
    const isIdle = (this.options.isIdle?.() && !this.isAtFault()) || (value === undefined && !this.hasEffect());
    assign(this.element, { hidden: isHiddenByLink || isIdle });
    const sentences = [shape.help];
    if (entry) {
      entry.show(value);
      sentences.push(this.hertzHint(), this.updatePlaceholder());
    } else if (input instanceof HTMLSelectElement) {
      input.value = String(value ?? shape.default ?? shape.auto);
    } else {
      input.checked = value === true;
    }
    const hint = sentences.filter(Boolean).join(' ');
    setText(this.hint, hint);
    assign(input, { 'aria-description': hint || undefined });
    // Text that cannot be read has a mark of its own.
    if (entry?.isMarked) return;
    const atFault = this.isAtFault();
    assign(input, { 'aria-invalid': atFault && 'true', 'aria-describedby': atFault && 'error' });
  }

  /** A parameter that needs another changes nothing while that one is left out. */
  private hasEffect(): boolean {
    const { needs } = this.shape;
    return !needs || readParameter(this.lab.store.state.experiment, this.path.replace(/\w+$/, needs)) !== undefined;
  }

  /** The path of the parameter that the value is for. That of an event's value is in the event. */
  private get meantPath(): string {
    const event = /^(events\.\d+)\.value$/.exec(this.path)?.[1];
    return event ? String(readParameter(this.lab.store.state.experiment, `${event}.parameter`)) : this.path;
  }

  /** Says what a frequency is in hertz, or how to type one so. It is empty for any other value. */
  private hertzHint(): string {
    if (this.shape.unit !== 'cycles a sample') return '';
    const rate = sampleRate(this.lab);
    const given = readParameter(this.lab.store.state.experiment, this.path) ?? this.shape.default;
    const cycles = [given].flat().filter((value) => typeof value === 'number');
    if (rate <= 0) return 'To type hertz, give a sample rate under Run.';
    if (cycles.length === 0) return 'Or type Hz after it.';
    return `That is ${cycles.map((value) => plain(value * rate)).join(' to ')} Hz.`;
  }

  /** Says inside the box what an empty one stands for. If that does not fit, it returns a sentence for the hint. */
  private updatePlaceholder(): string {
    const { shape, options } = this;
    const auto = defaultStepText(this.lab.store.state.experiment, this.path) ?? shape.auto;
    const declared = shape.default === undefined ? auto : formatFor(shape).write(shape.default);
    const text = options.placeholder?.() ?? declared ?? '';
    const fits = text.length <= (isWide(shape) ? ROOM.wide : ROOM.usual);
    assign(this.input, { placeholder: fits ? text : '' });
    return fits ? '' : `If empty: ${text}.`;
  }

  private isAtFault(): boolean {
    const faultPath = this.lab.fault?.path;
    if (!faultPath) return false;
    // A source that is written as a bare number is blamed as a whole, but its box is that of its power.
    return `${faultPath}.`.startsWith(`${this.path}.`) || this.path === `${faultPath}.power`;
  }

  private set(value: unknown): void {
    const { store, frame } = this.lab;
    store.change((state) => {
      if (frame) keepingSliders(state, frame, () => this.write(state, value));
      else this.write(state, value);
    });
  }

  private write(state: State, value: unknown): void {
    if (this.options.write) this.options.write(state, value);
    else writeParameter(state.experiment, this.path, value);
  }

  private makeLabel(): HTMLElement {
    const { label = '', symbol } = this.shape;
    return symbol ? html('span', {}, `${label} `, html('i', {}, symbol)) : html('span', {}, label);
  }

  /** A default that is none of the options comes first in the menu, and choosing it leaves the parameter out. */
  private makeMenu({ options = [], words = [], auto }: Shape): HTMLSelectElement {
    const menu = html('select', {}, ...options.map((value, i) => html('option', { value }, words[i] ?? value)));
    if (auto && !options.includes(auto)) menu.prepend(html('option', {}, auto));
    menu.addEventListener('change', () => this.set(options.find((option) => option === menu.value)));
    return menu;
  }

  private makeCheckbox(): HTMLInputElement {
    const checkbox = html('input', { type: 'checkbox' });
    checkbox.addEventListener('change', () => this.set(checkbox.checked));
    return checkbox;
  }
}
