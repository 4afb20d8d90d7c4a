import type { ParameterInfo } from '../net/protocol.gen.ts';
import { formatFor } from '../setup/parameter-text.ts';
import { setFrom, valueAt } from '../state/events.ts';
import type { Lab } from '../state/lab.ts';
import { MoveTimer } from '../state/move-timer.ts';
import { parameterPath, removeParameter } from '../state/rules.ts';
import { termsAt } from '../state/terms.ts';
import { assign, button, html } from '../ui/dom.ts';
import { type Terms, TextEntry } from '../ui/number-entry.ts';
import { Slider } from '../ui/slider.ts';
import type { TrackSpec } from '../ui/slider-track.ts';
import { scaleFor } from './slider-scale.ts';

/** One parameter of a rule: a slider if it is a number, and a box if it is a list. */
export class ParameterControl {
  readonly element: HTMLElement;
  private readonly lab: Lab;
  private readonly name: string;
  private readonly path: string;
  private readonly timer: MoveTimer;
  private readonly removeButton: HTMLButtonElement;
  private slider: Slider | undefined;
  private listEntry: TextEntry<unknown> | undefined;
  private scale: TrackSpec | undefined;
  /** Whether the value was last set on the track. The range then stays, so that the thumb does not jump. */
  private wasDragged = false;
  /** Whether the parameter sets a size or an index, and so cannot change during a run. */
  private isFixed = false;

  constructor(lab: Lab, filter: number, name: string) {
    this.lab = lab;
    this.name = name;
    this.path = parameterPath(filter, name);
    this.timer = new MoveTimer(lab);
    const remove = (): void => lab.store.change((state) => removeParameter(state, filter, name));
    this.removeButton = button({ class: 'chip', 'aria-label': `Remove ${name}` }, remove, 'Remove');
    this.element = html('div', { class: 'parameter', 'data-name': name });
    this.element.addEventListener('input', ({ target }) => {
      this.wasDragged = target instanceof HTMLInputElement && target.type === 'range';
    });
  }

  /** The info is missing until the rule has run with this parameter. */
  update(info: ParameterInfo | undefined, locked: boolean): void {
    const { store, playback } = this.lab;
    this.isFixed = info?.fixed ?? false;
    const value = valueAt(store.state.experiment, this.path, playback.n ?? 0);
    if (typeof value === 'number') this.updateSlider(value, locked);
    else this.updateList(value, locked);
    assign(this.removeButton, { hidden: locked || info?.unused === false });
  }

  private updateSlider(value: number, disabled: boolean): void {
    const previous = this.scale;
    const keepsScale = previous && this.wasDragged && value >= previous.min && value <= previous.max;
    const scale = keepsScale ? previous : scaleFor(value, this.isFixed);
    this.scale = scale;
    if (!this.slider || scale.step !== previous?.step) this.slider = this.makeSlider(scale);
    this.slider.update({ label: this.name, value, min: scale.min, max: scale.max, disabled });
  }

  /** A slider cannot change between linear and logarithmic, so another takes its place, and its focus. */
  private makeSlider({ step }: TrackSpec): Slider {
    const terms = (): Terms | undefined => termsAt(this.lab, this.path);
    const slider = new Slider({ symbol: '', step, signed: true, terms, set: (value) => this.set(value) });
    const hadFocus = this.element.contains(document.activeElement);
    slider.aside.append(this.removeButton);
    this.element.replaceChildren(slider.element);
    this.listEntry = undefined;
    if (hadFocus) slider.entry.input.focus();
    return slider;
  }

  private updateList(value: unknown, disabled: boolean): void {
    if (!this.listEntry) {
      const options = { label: this.name, required: true, onCommit: (list: unknown) => this.set(list) };
      this.listEntry = new TextEntry(formatFor({ type: 'list' }), options);
      this.slider = undefined;
      const name = html('span', { class: 'name' }, this.name);
      this.element.replaceChildren(html('div', { class: 'list' }, name, this.removeButton, this.listEntry.element));
    }
    this.listEntry.show(value);
    assign(this.listEntry.input, { disabled });
  }

  private set(value: unknown): void {
    const from = this.isFixed ? 0 : this.timer.move();
    this.lab.store.change(({ experiment }) => setFrom(experiment, this.path, value, from));
  }
}
