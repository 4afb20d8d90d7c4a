import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readyMessage, unfinishedPart, warningAbout } from './step-checks.ts';

const prompt = 'How large?';
const number = (min: number, max: number) => ({ kind: 'number', prompt, dial: { label: 'Step', min, max } });

test('an unfinished question is named by the field at fault', () => {
  const cases = [
    [{ question: { kind: 'point', prompt: '' } }, /question is blank/],
    [{ question: { kind: 'choice', prompt, choices: ['One'] } }, /two to eight/],
    [{ question: number(Number.NaN, 1) }, /must be numbers/],
    [{ question: number(2, 1) }, /“To” must be above/],
    [{ question: number(0, 1) }, /start above 0/],
    [{ question: number(1, 2), key: { answer: [Number.NaN], tolerance: 1 } }, /cannot be read/],
    [{ question: number(1, 2), key: { answer: [1.5] } }, /“Right within”/],
    [{ question: number(1, 2), key: { answer: [1.5], tolerance: 0.1 } }, /^$/],
  ];
  for (const [step, fault] of cases) assert.match(unfinishedPart(step), fault);
});

test('a right answer that the slider cannot reach gets a warning', () => {
  const warning = (answer: number) =>
    warningAbout({ question: number(10, 100), key: { answer: [answer] }, view: {} }, undefined);
  for (const answer of [9, 500]) assert.match(warning(answer), /beyond the slider’s ends/);
  for (const answer of [10, 50, 100]) assert.equal(warning(answer), '');
});

test('a question that is ready says which numbers count as right', () => {
  const question = number(0.001, 10);
  assert.match(readyMessage({ question, key: { answer: [0.01], tolerance: 0.2 } }), /from −0\.19 to 0\.21 count/);
  assert.equal(readyMessage({ question }), 'This question is ready to ask.');
});

test('a point is right within a distance', () => {
  const question = { kind: 'point', prompt: 'Where?' };
  assert.match(readyMessage({ question, key: { answer: [1, -2], tolerance: 0.5 } }), /within 0\.5 of \(1, −2\) count/);
});
