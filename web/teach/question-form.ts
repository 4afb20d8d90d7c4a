import { sameContent } from '../library/json.ts';
import type { Dial, Key, Question, Slide } from '../net/protocol.gen.ts';
import { html } from '../ui/dom.ts';
import { round } from '../ui/format.ts';
import { NumberEntry } from '../ui/number-entry.ts';
import { choicesStayInPlace, lineAfterEdit } from './choices.ts';

type Kind = Question['kind'];
type QuestionAndKey = Pick<Slide, 'question' | 'key'>;

const ALL_KINDS: Kind[] = ['choice', 'number', 'point', 'sketch'];
const DEFAULT_DIAL: Dial = { label: 'Step size', min: 0.001, max: 10 };
/** A linear slider for an answer has about this many positions. */
const SLIDER_POSITIONS = 200;
/** A tolerance that is worked out from a percentage keeps this many digits. */
const TOLERANCE_DIGITS = 6;

function option(value: string, text: string): HTMLOptionElement {
  return html('option', { value }, text);
}

/** Returns a box's number, or NaN if it has none. That leaves the question unfinished. */
function numberIn(entry: NumberEntry): number {
  return entry.value ?? Number.NaN;
}

/** Writes a question and its right answer. A sketch can only come from a lesson. */
export class QuestionForm {
  readonly element = html('div', { class: 'question-form' });

  /** What the step had at first. It may have parts that the form lacks, such as a lesson's replies. */
  private readonly original: QuestionAndKey;
  private readonly kind = html('select', { name: 'kind' });
  private readonly prompt = html('textarea', { name: 'prompt', rows: 3, maxlength: 1000 });
  private readonly choices = html('textarea', { name: 'choices', rows: 4 });
  private readonly rightChoice = html('select', { name: 'right' });
  private readonly quantity = html('input', { name: 'label', type: 'text', maxlength: 1000 });
  private readonly scale = html('select', { name: 'scale' });
  private readonly min = new NumberEntry({ name: 'min', required: true });
  private readonly max = new NumberEntry({ name: 'max', required: true });
  private readonly rightNumber = new NumberEntry({ name: 'answer', placeholder: 'none' });
  private readonly rightX = new NumberEntry({ name: 'x', placeholder: 'none' });
  private readonly rightY = new NumberEntry({ name: 'y', placeholder: 'none' });
  private readonly tolerance = new NumberEntry({ name: 'tolerance', min: 0 });
  private readonly hideBoxes = [
    html('input', { type: 'checkbox', name: 'hide-optimum', value: 'optimum' }),
    html('input', { type: 'checkbox', name: 'hide-contours', value: 'contours' }),
  ];
  /** The kinds of question for which each field is shown. */
  private readonly kindsOfField = new Map<HTMLElement, Kind[]>();
  /** The choices and the line of the right one, as they were before the typing that is now going on. */
  private beforeTyping: { choices: string[]; rightLine: number | undefined };

  /** It calls back at each keystroke, with the field that was changed. */
  constructor(original: QuestionAndKey, onChange: (change: QuestionAndKey, field: unknown) => void) {
    this.original = original;
    this.layOut();
    this.fill(original);
    this.beforeTyping = { choices: this.choiceLines, rightLine: this.rightLine };
    let last = this.read();
    const report = ({ target, type }: Event) => {
      if (target === this.choices) this.followRightChoice();
      if (type === 'change') this.beforeTyping = { choices: this.choiceLines, rightLine: this.rightLine };
      this.showFieldsOfKind();
      const change = this.read();
      if (!sameContent(change, last)) onChange(change, target);
      last = change;
    };
    this.element.addEventListener('input', report);
    this.element.addEventListener('change', report);
  }

  private layOut(): void {
    this.kind.append(
      option('', 'No question'),
      option('choice', 'A choice'),
      option('number', 'A number'),
      option('point', 'A point on the first plot'),
    );
    if (this.original.question?.kind === 'sketch') this.kind.append(option('sketch', 'A sketch'));
    this.scale.append(option('log', 'logarithmic'), option('linear', 'linear'));
    this.element.append(html('label', { class: 'wide' }, 'Ask the class for', this.kind));
    this.addField('Question', this.prompt, ALL_KINDS, 'wide');
    this.addField('Choices, one on each line', this.choices, ['choice'], 'wide');
    this.addField('Right answer', this.rightChoice, ['choice'], 'wide');
    this.addField('Quantity', this.quantity, ['number']);
    this.addField('Slider', this.scale, ['number']);
    this.addField('From', this.min.element, ['number']);
    this.addField('To', this.max.element, ['number']);
    this.addField('Right answer', this.rightNumber.element, ['number']);
    this.addField('Right answer, across', this.rightX.element, ['point']);
    this.addField('Right answer, up', this.rightY.element, ['point']);
    this.addField('Right within', this.tolerance.element, ['number', 'point']);
    const ticks = this.hideBoxes.map((box) => html('label', {}, box, `the ${box.value}`));
    const hiding = html('fieldset', { class: 'wide' }, html('legend', {}, 'Until the reveal, also hide'), ...ticks);
    this.kindsOfField.set(hiding, ALL_KINDS);
    this.element.append(hiding);
  }

  private addField(text: string, control: HTMLElement, kinds: Kind[], className?: string): void {
    const label = html('label', { class: className }, text, control);
    this.kindsOfField.set(label, kinds);
    this.element.append(label);
  }

  private fill({ question, key }: QuestionAndKey): void {
    const dial = question?.dial ?? DEFAULT_DIAL;
    const answerOf = (kind: Kind) => (question?.kind === kind ? (key?.answer ?? []) : []);
    const show = (entry: NumberEntry, value: number | undefined) => {
      const isNumber = Number.isFinite(value);
      entry.replace(isNumber ? value : undefined);
      // The step keeps no text that could not be read, so the empty box must show where the fault is.
      if (value !== undefined && !isNumber) entry.mark('Type a number.');
    };
    this.kind.value = question?.kind ?? '';
    this.prompt.value = question?.prompt ?? '';
    this.choices.value = question?.choices?.join('\n') ?? '';
    this.listChoices(answerOf('choice')[0]);
    this.quantity.value = dial.label;
    this.scale.value = dial.step ? 'linear' : 'log';
    show(this.min, dial.min);
    show(this.max, dial.max);
    show(this.rightNumber, answerOf('number')[0]);
    show(this.rightX, answerOf('point')[0]);
    show(this.rightY, answerOf('point')[1]);
    show(this.tolerance, key?.tolerance);
    for (const box of this.hideBoxes) box.checked = question?.hide?.some((name) => name === box.value) ?? false;
    this.showFieldsOfKind();
  }

  private showFieldsOfKind(): void {
    for (const [field, kinds] of this.kindsOfField) field.hidden = !kinds.includes(this.kind.value as Kind);
    // A point has no size of which a percentage could be taken.
    const isNumber = this.kind.value === 'number';
    this.tolerance.rules.unit = isNumber ? '%' : undefined;
    this.tolerance.input.placeholder = isNumber ? '0.1 or 10%' : 'a distance';
  }

  private get choiceLines(): string[] {
    const lines = this.choices.value.split('\n').map((line) => line.trim());
    return lines.filter((line) => line !== '');
  }

  private get rightLine(): number | undefined {
    return this.rightChoice.value === '' ? undefined : Number(this.rightChoice.value);
  }

  private listChoices(rightLine: number | undefined): void {
    const options = this.choiceLines.map((text, line) => option(String(line), text));
    this.rightChoice.replaceChildren(option('', 'none'), ...options);
    this.rightChoice.value = String(rightLine ?? '');
  }

  private followRightChoice(): void {
    const { choices, rightLine } = this.beforeTyping;
    this.listChoices(rightLine === undefined ? undefined : lineAfterEdit(choices, this.choiceLines, rightLine));
  }

  private read(): QuestionAndKey {
    const kind = this.kind.value as Kind | '';
    if (kind === '') return { question: undefined, key: undefined };
    const original = this.original.question?.kind === kind ? this.original : {};
    const hide = this.hideBoxes.filter((box) => box.checked).map((box) => box.value);
    const question: Question = {
      ...original.question,
      kind,
      prompt: this.prompt.value.trim(),
      hide: hide.length > 0 ? (hide as Question['hide']) : undefined,
    };
    if (kind === 'choice') question.choices = this.choiceLines;
    if (kind === 'number') question.dial = this.readDial(original.question?.dial);
    return { question, key: kind === 'sketch' ? original.key : this.readKey(question, original) };
  }

  private readDial(original: Dial | undefined): Dial {
    const min = numberIn(this.min);
    const max = numberIn(this.max);
    const dial = { ...original, label: this.quantity.value, min, max, step: undefined };
    if (this.scale.value === 'log') return dial;
    if (original?.step && original.min === min && original.max === max) return { ...dial, step: original.step };
    const span = Math.abs(max - min) || 1;
    return { ...dial, step: 10 ** Math.round(Math.log10(span / SLIDER_POSITIONS)) };
  }

  private readKey(question: Question, original: QuestionAndKey): Key | undefined {
    const answer = this.readAnswer(question.kind);
    if (!answer) return undefined;
    const tolerance = question.kind === 'choice' ? undefined : this.readTolerance(answer);
    // A lesson's replies speak of its own choices and its own right answer, so they go when those do.
    const repliesStillFit =
      sameContent(answer, original.key?.answer) &&
      choicesStayInPlace(original.question?.choices ?? [], question.choices ?? []);
    return repliesStillFit ? { ...original.key, answer, tolerance } : { answer, tolerance };
  }

  /** A percentage is one of the right answer. The step keeps the gap that it comes to. */
  private readTolerance([answer = 0]: number[]): number | undefined {
    const { value, input } = this.tolerance;
    if (value === undefined || !input.value.includes('%')) return value;
    return round((Math.abs(answer) * value) / 100, TOLERANCE_DIGITS);
  }

  /** Returns undefined if the question is to have no right answer. */
  private readAnswer(kind: Kind): number[] | undefined {
    if (kind === 'choice') return this.rightLine === undefined ? undefined : [this.rightLine];
    const entries = kind === 'point' ? [this.rightX, this.rightY] : [this.rightNumber];
    const isBlank = entries.every((entry) => entry.input.value.trim() === '');
    return isBlank ? undefined : entries.map(numberIn);
  }
}
