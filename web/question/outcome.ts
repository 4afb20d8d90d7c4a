import { html } from '../dom.ts';
import { clamp, pretty, withSubscripts } from '../format.ts';
import { at } from '../message.ts';
import { Scale } from '../plot/scale.ts';
import type { Dial, Feedback, Question } from '../protocol.gen.ts';
import type { Guess } from './input.ts';

function markedChoices(choices: string[], guess: number, answer: number): HTMLElement {
  const rows = choices.map((text, i) =>
    html(
      'li',
      { class: i === answer ? 'option true' : 'option' },
      html('span', {}, ...withSubscripts(text)),
      ...(i === guess ? [html('b', { class: 'tag guess' }, 'your guess')] : []),
      ...(i === answer ? [html('b', { class: 'tag answer' }, 'what happens')] : []),
    ),
  );
  return html('ul', { class: 'marked' }, ...rows);
}

function numberLine({ min, max, step }: Dial, guess: number, answer: number): HTMLElement {
  const scale = new Scale([min, max], [0, 100], !step);
  const pin = (role: string, text: string, value: number) => {
    const share = scale.to(clamp(value, min, max));
    const element = html('b', { class: `tag ${role}${share > 50 ? ' leftwards' : ''}` }, `${text} ${pretty(value, 3)}`);
    element.style.left = `${share}%`;
    return element;
  };
  return html(
    'p',
    { class: 'number-line' },
    pin('guess', 'your guess', guess),
    ' ',
    pin('answer', 'the answer', answer),
  );
}

/** Sets a guess beside the answer. Points and sketches are compared on the chart instead. */
export function comparison(question: Question, guess: Guess, { answer }: Feedback): HTMLElement[] {
  const { choices, dial } = question;
  if (choices) return [markedChoices(choices, at(guess, 0), at(answer, 0))];
  return dial ? [numberLine(dial, at(guess, 0), at(answer, 0))] : [];
}

export function reply({ right, reply }: Feedback): HTMLElement {
  return html(
    'p',
    { class: right ? 'reply right' : 'reply' },
    html('b', {}, right ? 'Yes. ' : 'Not quite. '),
    ...withSubscripts(reply),
  );
}
