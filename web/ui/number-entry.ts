// The box in which a number, or anything else that must be parsed, is typed.

import { Evaluator, Unanswered } from '../net/evaluator.ts';
import type { NamedValue, TypedText } from '../net/protocol.gen.ts';
import { debounce } from './debounce.ts';
import { assign, button, html, setText } from './dom.ts';
import { NameList } from './name-list.ts';
import { type Evaluate, parseNumber } from './number-text.ts';

/** What a box holds. An empty box has neither a value nor a reason. */
export interface Reading<T> {
  value?: T;
  /** Why the text cannot be used, as a sentence. */
  reason?: string;
  /** What the engine must read before the text has a value. */
  unanswered?: TypedText;
}

/** How a kind of value is read from text, and written as text. */
export interface TextFormat<T> {
  /** Throws an Error that says why, if the text cannot be read. */
  parse(text: string, evaluate: Evaluate): T;
  write(value: T): string;
}

/** What a box takes besides numbers. */
export interface Terms {
  names?: NamedValue[];
  /** What a frequency in hertz is divided by. It is 0 if there is no sample rate. */
  rate?: number;
}

export interface EntryOptions<T> {
  /** The accessible name. A box inside a label element needs none. */
  label?: string;
  name?: string;
  placeholder?: string;
  /** Makes an empty box a fault. */
  required?: boolean;
  /** A sentence that follows the reason, and says what happens while the text cannot be read. */
  consequence?: string;
  /** Is asked at each reading, since the terms follow the experiment. */
  terms?(): Terms | undefined;
  /** Is called at every keystroke. The value is undefined while the box is empty or cannot be read. */
  onInput?(value: T | undefined): void;
  /** Is called on Enter or on leaving the box, unless it cannot be read. The value is undefined if it is empty. */
  onCommit?(value: T | undefined): void;
}

export interface NumberRules {
  whole?: boolean;
  min?: number;
  max?: number;
  /** The unit that may be typed after the number. */
  unit?: string;
}

export interface NumberOptions extends EntryOptions<number>, NumberRules {
  /** Whether a touch screen gets a button for the minus sign. It does by default, unless min rules out a minus. */
  signed?: boolean;
  /** Writes a value that the program shows. By default it is written in full. */
  write?(value: number): string;
}

/** Text such as "1e" is usually on its way to being a number, so the reason waits for a pause in the typing. */
const REASON_DELAY_MS = 900;

export function readText<T>(text: string, format: TextFormat<T>, evaluate: Evaluate, required = false): Reading<T> {
  if (text.trim() === '') return required ? { reason: 'Type a value.' } : {};
  try {
    return { value: format.parse(text.trim(), evaluate) };
  } catch (error) {
    const reason = asSentence((error as Error).message);
    return error instanceof Unanswered ? { reason, unanswered: error.typed } : { reason };
  }
}

/** A fault in the notation is a sentence already. It may start with a name, whose case must not change. */
function asSentence(message: string): string {
  return /[.?]$/.test(message) ? message : `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

function withTerms(typed: TypedText, { names, rate }: Terms = {}): TypedText {
  return { ...typed, rate, names: names && Object.fromEntries(names.map(({ name, value }) => [name, value])) };
}

function withoutUnit(text: string, unit: string): string {
  const end = text.length - unit.length;
  const hasUnit = end > 0 && text.slice(end).toLowerCase() === unit.toLowerCase();
  return hasUnit ? text.slice(0, end) : text;
}

/** Returns the format of one number. The rules are looked up at each reading, so their owner may change them. */
export function numberFormat(rules: NumberRules = {}, write: (value: number) => string = String): TextFormat<number> {
  const parse = (text: string, evaluate: Evaluate): number => {
    const { whole, min = -Infinity, max = Infinity, unit = '' } = rules;
    const value = parseNumber(withoutUnit(text, unit), evaluate);
    if (whole && !Number.isInteger(value)) throw new Error('it must be a whole number');
    if (value < min) throw new Error(`it must be at least ${min}`);
    if (value > max) throw new Error(`it must be at most ${max}`);
    return value;
  };
  return { parse, write };
}

/** Finds a letter that is not an exponent's. */
const LETTER = /(?![eE])\p{L}/u;

let entryCount = 0;

/**
 * A text box for a value. Text that cannot be read stays in the box, is marked with the reason, and has no value.
 * It also makes the input invalid, so a form that holds it is not submitted.
 *
 * While the engine reads the text, the input's events go no further. They are sent again when it has answered.
 */
export class TextEntry<T> {
  /** Holds the input, with the reason under it. */
  readonly element: HTMLElement;
  readonly input: HTMLInputElement;
  /** A narrow box's owner may move this to where there is more room. */
  readonly reasonElement: HTMLElement;

  private readonly format: TextFormat<T>;
  private readonly options: EntryOptions<T>;
  /** The last value that was shown or committed, as JSON. */
  private lastValue: string | undefined;
  /** Whether the box holds typing that its owner has not been given yet. */
  private uncommitted = false;
  private readonly evaluator = new Evaluator();
  /** What the user has asked for while the engine reads the text. */
  private afterAnswer: 'commit' | 'submit' | undefined;
  private readonly markAfterPause = debounce(REASON_DELAY_MS, () => {
    const isBeingTyped = document.activeElement === this.input && (this.uncommitted || !this.reading.unanswered);
    if (isBeingTyped || this.isAwaitingEngine) this.mark(this.reading.reason);
  });

  constructor(format: TextFormat<T>, options: EntryOptions<T> = {}) {
    this.format = format;
    this.options = options;
    this.input = html('input', {
      type: 'text',
      name: options.name,
      placeholder: options.placeholder,
      'aria-label': options.label,
      autocapitalize: 'off',
      autocomplete: 'off',
      spellcheck: 'false',
    });
    this.reasonElement = html('span', { class: 'entry-reason', id: `entry-reason-${++entryCount}`, role: 'alert' });
    this.element = html('span', { class: 'entry' }, this.input, this.reasonElement);
    if (options.terms) this.element.append(new NameList(this.input, () => options.terms?.()?.names).element);
    this.input.addEventListener('input', (event) => this.handleInput(event));
    this.input.addEventListener('change', (event) => this.commit(event));
    this.input.addEventListener('keydown', (event) => this.holdBackEnter(event));
    this.input.addEventListener('blur', () => {
      if (this.uncommitted) this.commit();
    });
  }

  get reading(): Reading<T> {
    const evaluate: Evaluate = (typed) => this.evaluator.evaluate(withTerms(typed, this.options.terms?.()));
    return readText(this.input.value, this.format, evaluate, this.options.required);
  }

  /** The value of the text that is in the box now. It is undefined if the box is empty or cannot be read. */
  get value(): T | undefined {
    return this.reading.value;
  }

  /** Whether a reason is on show. */
  get isMarked(): boolean {
    return this.reasonElement.textContent !== '';
  }

  /**
   * Shows the owner's value, and may be called at every repaint. It leaves the text alone unless the value is new.
   * It never erases text that cannot be read, or interrupts typing that is not yet committed.
   */
  show(value: T | undefined): void {
    const json = JSON.stringify(value);
    if (json === this.lastValue || this.uncommitted) return;
    this.lastValue = json;
    const { reading } = this;
    if (reading.unanswered || json !== JSON.stringify(reading.value)) this.replace(value);
  }

  /** Overwrites whatever is in the box, for when the user has chosen a value in another way. */
  replace(value: T | undefined): void {
    this.input.value = value === undefined ? '' : this.format.write(value);
    this.lastValue = JSON.stringify(value);
    this.uncommitted = false;
    this.input.setCustomValidity('');
    assign(this.input, { 'aria-busy': false });
    this.mark(undefined);
  }

  /** Marks the box with a reason, or clears the mark. An owner may call it with a reason of its own. */
  mark(reason: string | undefined): void {
    const { consequence = '' } = this.options;
    setText(this.reasonElement, reason ? `${reason} ${consequence}`.trim() : '');
    assign(this.input, { 'aria-invalid': reason && 'true', 'aria-describedby': reason && this.reasonElement.id });
  }

  private get isAwaitingEngine(): boolean {
    return this.input.hasAttribute('aria-busy');
  }

  private handleInput(event: Event): void {
    const { value, reason, unanswered } = this.reading;
    this.input.setCustomValidity(reason ?? '');
    assign(this.input, { 'aria-busy': unanswered && 'true' });
    if (reason) this.markAfterPause();
    else this.mark(undefined);
    this.uncommitted = !this.options.onInput || unanswered !== undefined;
    this.afterAnswer = undefined;
    this.options.onInput?.(value);
    if (!unanswered) return;
    event.stopPropagation();
    void this.askEngine(unanswered);
  }

  private async askEngine(typed: TypedText): Promise<void> {
    const { input } = this;
    const text = input.value;
    const isAnswered = await this.evaluator.ask(typed);
    if (!isAnswered || input.value !== text) return;
    const { afterAnswer } = this;
    input.dispatchEvent(new Event('input', { bubbles: true }));
    if (afterAnswer) input.dispatchEvent(new Event('change', { bubbles: true }));
    if (afterAnswer === 'submit') input.form?.requestSubmit();
  }

  private holdBackEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    // Text that was refused may make sense now, for example because a sample rate has been given since.
    if (this.options.terms && this.reading.unanswered && !this.isAwaitingEngine) this.handleInput(event);
    if (!this.isAwaitingEngine) return;
    event.preventDefault();
    this.afterAnswer = 'submit';
  }

  private commit(event?: Event): void {
    const { value, reason, unanswered } = this.reading;
    if (unanswered) {
      event?.stopPropagation();
      this.afterAnswer ??= 'commit';
      return;
    }
    this.uncommitted = false;
    this.mark(reason);
    if (reason) return;
    this.lastValue = JSON.stringify(value);
    // The text would stop being true as soon as a name or the sample rate changed.
    if (this.options.terms?.() && LETTER.test(this.input.value)) this.replace(value);
    this.options.onCommit?.(value);
  }
}

/** A box for one number. A phone shows its decimal keypad, which may have no minus key, so a button supplies one. */
export class NumberEntry extends TextEntry<number> {
  /** They may be changed, for a box whose range depends on the experiment. */
  readonly rules: NumberRules;

  constructor(options: NumberOptions = {}) {
    const { whole, min, max, unit, write } = options;
    const rules: NumberRules = { whole, min, max, unit };
    super(numberFormat(rules, write), options);
    this.rules = rules;
    this.input.inputMode = 'decimal';
    const signed = options.signed ?? (min === undefined || min < 0);
    if (signed) this.input.after(this.signButton());
  }

  private signButton(): HTMLButtonElement {
    const sign = button({ class: 'entry-sign', 'aria-label': 'Change the sign' }, () => this.changeSign(), '±');
    // The box keeps the focus, so that the keypad stays open.
    sign.addEventListener('mousedown', (event) => event.preventDefault());
    return sign;
  }

  /** Edits the text as typing would, with the same events. */
  private changeSign(): void {
    const { input } = this;
    if (input.disabled) return;
    const text = input.value.trim();
    input.value = /^[-−–]/.test(text) ? text.slice(1) : `-${text}`;
    input.dispatchEvent(new Event('input', { bubbles: true }));
    if (this.reading.reason) input.focus();
    else input.dispatchEvent(new Event('change', { bubbles: true }));
  }
}
