// The controls in which each kind of question is answered.

import { Refusal } from '../net/http.ts';
import type { Fault, RuleText, SheetBlock } from '../net/protocol.gen.ts';
import { CodeBox } from '../rule/code-box.ts';
import { debounce } from '../ui/debounce.ts';
import { assign, button, html, setText } from '../ui/dom.ts';
import { Slider } from '../ui/slider.ts';
import { prose } from './prose.ts';
import type { TrialView } from './trial-view.ts';
import type { Work } from './work.ts';

const PAUSE_MS = 700;
/** The marker reads hand-ins of a few times this size. */
const LONGEST_OUTPUT = 1_000_000;
const PLAIN_TYPING = { autocomplete: 'off', autocapitalize: 'off', autocorrect: 'off', spellcheck: 'false' };

/** Asks the server what the marking will read in a text. */
async function readingOf(text: string, block: string, work: Work): Promise<{ sentence: string; isFault: boolean }> {
  if (text.trim() === '') return { sentence: '', isFault: false };
  try {
    const response = await work.post('read', { block, text });
    const numbers = (await response.json()) as number[];
    const shown = numbers.map((number) => Number(number.toPrecision(8))).join(', ');
    return { sentence: `Read as ${shown}.`, isFault: false };
  } catch (error) {
    if (!(error instanceof Refusal))
      return { sentence: 'Your answer is kept, but the server cannot be reached.', isFault: false };
    return { sentence: `This could not be read. ${error.sentence}`, isFault: true };
  }
}

export function numberInput(block: SheetBlock, work: Work): Node[] {
  const { name, unit = '', tolerance = '' } = block;
  const input = html('input', {
    type: 'text',
    id: `answer-${name}`,
    'aria-describedby': `reading-${name}`,
    ...PLAIN_TYPING,
  });
  const readingLine = html('p', { id: `reading-${name}`, role: 'status' });
  const showReading = async (): Promise<void> => {
    const text = input.value;
    const { sentence, isFault } = await readingOf(text, name, work);
    if (input.value !== text) return;
    work.setReadable(name, !isFault);
    setText(readingLine, sentence);
    assign(readingLine, { class: isFault ? 'error' : 'about' });
    assign(input, { 'aria-invalid': isFault && 'true' });
  };
  input.value = work.answerTo(name).text ?? '';
  input.addEventListener('input', () => work.setAnswer(name, { text: input.value }));
  input.addEventListener('input', debounce(PAUSE_MS, showReading));
  void showReading();
  const label = `Your answer${unit ? ` in ${unit.trim()}` : ''}, to within ${tolerance}`;
  return [html('label', { for: input.id }, label), input, readingLine];
}

export function choiceInput({ name, title, choices = [] }: SheetBlock, work: Work): Node[] {
  const options = choices.map((choice, i) => {
    const radio = html('input', { type: 'radio', name: `answer-${name}`, checked: work.answerTo(name).choice === i });
    radio.addEventListener('change', () => work.setAnswer(name, { choice: i }));
    return html('label', { class: 'option' }, radio, prose(choice));
  });
  return [html('div', { role: 'radiogroup', 'aria-label': title }, ...options)];
}

export function outputInput({ name }: SheetBlock, work: Work): Node[] {
  const box = html('textarea', { id: `answer-${name}`, rows: 5, ...PLAIN_TYPING });
  const errorLine = html('p', { class: 'error', role: 'alert' });
  const take = (text: string): void => {
    const fits = text.length <= LONGEST_OUTPUT;
    const isText = !text.includes('\0');
    const problem = fits ? 'That is not text. Save the numbers as a CSV or text file.' : 'That is over 1 MB.';
    setText(errorLine, fits && isText ? '' : `${problem} Your earlier answer still stands.`);
    if (fits && isText) work.setAnswer(name, { text });
    else box.value = work.answerTo(name).text ?? '';
  };
  box.value = work.answerTo(name).text ?? '';
  box.addEventListener('input', () => take(box.value));
  const picker = html('input', { type: 'file', 'aria-label': 'A file of your output', hidden: true });
  picker.addEventListener('change', async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const text = await file.slice(0, LONGEST_OUTPUT + 1).text();
    picker.value = '';
    box.value = text;
    take(text);
  });
  const label = html('label', { for: box.id }, 'Paste your program’s output, with at least five digits in each number');
  return [label, box, button({}, () => picker.click(), 'Or choose a file'), picker, errorLine];
}

export function ruleInput(block: SheetBlock, work: Work, view: TrialView): Node[] {
  const { name, start, isPractice } = block;
  const saved = work.answerTo(name).rule ?? start;
  const setup = new CodeBox('setup', 'Setup, which runs once', '');
  const update = new CodeBox('update', 'Update, which runs at each sample', '');
  const rule = (): RuleText => ({ setup: setup.input.value, update: update.input.value });
  for (const [field, box] of [
    ['setup', setup],
    ['update', update],
  ] as const) {
    const markFault = (fault?: Fault): void =>
      box.update({ text: box.input.value, fault: fault?.field === field ? fault : undefined, readOnly: false });
    box.input.id = `${field}-${name}`;
    box.input.value = saved?.[field] ?? '';
    markFault();
    view.ruleFault.listen(markFault);
    box.input.addEventListener('input', () => {
      work.setAnswer(name, { rule: rule() });
      markFault();
      view.markStale('You have changed the rule. Press Try it.');
    });
  }
  if (rule().update.trim() !== '') view.run({ rule: rule() });
  const notes = ['Write in MATLAB’s notation. You have w, x (a column, newest first), d, y, e, n and M.'];
  if (isPractice)
    notes.push('“Try it” uses a practice problem of the same kind. Your rule is marked on another, so leave a margin.');
  return [
    html('label', { for: setup.input.id }, 'Setup, which runs once'),
    setup.element,
    html('label', { for: update.input.id }, 'Update, which runs at each sample'),
    update.element,
    html('p', { class: 'about' }, notes.join(' ')),
    button({ class: 'main' }, () => view.run({ rule: rule() }), 'Try it'),
  ];
}

/** Returns the sliders of a block, and runs it. In a question of settings, they are the answer. */
export function sliderInputs(block: SheetBlock, work: Work, view: TrialView): Node[] {
  const { name, kind, sliders = [] } = block;
  const isAnswer = kind === 'settings';
  const saved = isAnswer ? work.answerTo(name).values : undefined;
  const values = sliders.map(({ value }, i) => saved?.[i] ?? value);
  view.run({ values: [...values] });
  return sliders.map(({ dial }, i) => {
    const { symbol = '', step, whole, min, max } = dial;
    const set = (value: number): void => {
      values[i] = value;
      slider.update({ ...dial, value });
      if (isAnswer) work.setAnswer(name, { values: [...values] });
      view.run({ values: [...values] });
    };
    const slider = new Slider({ symbol, step, whole, signed: min < 0, typedRange: { min, max }, set });
    slider.update({ ...dial, value: values[i] });
    return slider.element;
  });
}
