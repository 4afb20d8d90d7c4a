import type { Limit } from '../net/protocol.gen.ts';
import { assign, html, rebuild } from './dom.ts';
import { clamp, plain } from './format.ts';
import { limitLabel, limitMarks } from './limit-marks.ts';
import { explained } from './notation.ts';
import { NumberEntry, type Terms } from './number-entry.ts';
import { Track } from './slider-track.ts';
import { colourOf } from './symbols.ts';

/** What does not change about a slider. */
export interface SliderSpec {
  symbol: string;
  /** Explains a symbol that is not one of the lab's own three. */
  meaning?: string;
  whole?: boolean;
  /** Makes the slider linear, with this step. Without one it is logarithmic. */
  step?: number;
  /** Whether it has negative values, for which a touch screen needs a button. */
  signed?: boolean;
  /** The unit that may be typed after a value. */
  unit?: string;
  /** Bounds on a typed value. By default it has none. */
  typedRange?: { min: number; max: number };
  /** Returns what a typed value may use besides numbers. */
  terms?(): Terms | undefined;
  set(value: number): void;
  /**
   * Makes the box count as it is typed, since a phone's keypad may have no Enter key. This is called in place of set
   * while the box is empty or cannot be read.
   */
  unset?(): void;
}

export interface SliderState {
  label: string;
  value: number | undefined;
  min: number;
  max: number;
  disabled?: boolean;
  /** Limits to mark on the track. */
  limits?: Limit[];
}

const ARROW_DIRECTIONS: Record<string, number> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** A slider with a box for a typed value. A typed value may lie beyond the slider's ends. */
export class Slider {
  readonly element: HTMLElement;
  /** Room for the owner's use, beside the label. */
  readonly aside = html('span', { class: 'aside' });
  readonly entry: NumberEntry;

  private readonly spec: SliderSpec;
  private readonly label = html('span', { class: 'name' });
  private readonly range = html('input', { type: 'range' });
  private readonly marks = html('div', { class: 'limit-marks', 'aria-hidden': 'true' });
  private readonly footer = html('div', { class: 'footer' });
  private state: SliderState = { label: '', value: undefined, min: 1, max: 1 };

  constructor(spec: SliderSpec) {
    this.spec = spec;
    this.entry = this.makeEntry();
    this.element = html(
      'div',
      { class: `slider ${colourOf(spec.symbol) ?? ''}` },
      html('div', { class: 'head' }, this.label, this.aside, this.entry.element),
      html('div', { class: 'track' }, this.marks, this.range),
      // A drag clears the reason. It is under the track, so that the track does not then move from under the pointer.
      this.entry.reasonElement,
      this.footer,
    );
    this.range.addEventListener('input', () => this.choose(this.track.valueAt(this.range.valueAsNumber)));
    if (spec.whole) this.range.addEventListener('keydown', (event) => this.countByArrow(event));
  }

  update(state: SliderState): void {
    this.state = state;
    const { label, value, min, disabled = false, limits = [] } = state;
    const { symbol } = this.spec;
    const { track } = this;
    const name = `${label} ${symbol}`.trim();
    rebuild(this.label, name, () => {
      const colour = colourOf(symbol);
      const meaning = colour || !symbol ? undefined : this.spec.meaning;
      return [`${label} `, ...explained(symbol, [html('i', { class: colour }, symbol)], { meaning })];
    });
    rebuild(this.marks, [limits, min, state.max], () => limits.flatMap((limit) => limitMarks(limit, track)));

    assign(this.range, {
      min: track.first,
      max: track.last,
      step: track.step,
      disabled,
      'aria-label': name,
      'aria-valuetext': value === undefined ? '' : plain(value),
    });
    // Several positions can round to one value. The thumb is left at any of them, so that it stays under the finger.
    if (track.valueAt(this.range.valueAsNumber) !== value) {
      this.range.valueAsNumber = track.positionOf(clamp(value ?? min, min, state.max));
    }
    assign(this.entry.input, { disabled, 'aria-label': `Typed value of ${name}` });
    this.entry.show(value);
  }

  /** Lists limits under the track. If an event changes them, until is the sample at which it does. */
  showLimits(limits: Limit[], until?: number): void {
    rebuild(this.footer, [limits, until], () => {
      const labels = limits.map(limitLabel);
      if (until === undefined || limits.length === 0) return labels;
      return [...labels, html('span', { class: 'limits-until' }, `These limits hold until n = ${until}.`)];
    });
  }

  /** Writes a line under the track. */
  showNote(text: string): void {
    rebuild(this.footer, text, () => [text]);
  }

  /** Receives each value that the user chooses or types. */
  protected set(value: number): void {
    this.spec.set(value);
  }

  private makeEntry(): NumberEntry {
    const { whole, signed = false, unit, unset, typedRange, terms } = this.spec;
    const deliver = (value: number | undefined): void => {
      if (value === undefined) unset?.();
      else this.set(value);
    };
    const delivery = unset
      ? { onInput: deliver }
      : { onCommit: deliver, required: true, consequence: 'The plots still use the last value.' };
    const entry = new NumberEntry({ whole, signed, unit, terms, write: plain, ...typedRange, ...delivery });
    entry.input.classList.add('typed');
    return entry;
  }

  private get track(): Track {
    const { min, max } = this.state;
    return new Track({ min, max, step: this.spec.step, whole: this.spec.whole });
  }

  private choose(value: number): void {
    // Another key may come before the next update, and must count on from this value.
    this.state = { ...this.state, value };
    this.entry.replace(value);
    this.set(value);
  }

  /** Near 1, one position of a logarithmic track is less than a whole number, so the arrow keys count instead. */
  private countByArrow(event: KeyboardEvent): void {
    const direction = ARROW_DIRECTIONS[event.key];
    const { value, min, max } = this.state;
    if (!direction || event.altKey || value === undefined) return;
    event.preventDefault();
    this.choose(clamp(value + direction, min, Math.max(max, value)));
  }
}
