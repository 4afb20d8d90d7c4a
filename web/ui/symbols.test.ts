import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runsOf } from './symbols.ts';

const coloured = (sentence: string): string[] =>
  runsOf(sentence).flatMap(({ text, colour }) => (colour ? `${text} ${colour}` : []));

test("a slider's symbols take its colour", () => {
  assert.deepEqual(coloured('μ = 2/λmax for M = 4'), ['μ of-step', 'λ of-spread', 'max of-spread', 'M of-taps']);
  assert.deepEqual(coloured('χ and λ₁'), ['χ of-spread', 'λ₁ of-spread']);
});

test('the same letters with other meanings take none', () => {
  assert.deepEqual(coloured('Mean MSE of LMS, RLS with λ = 0.99, M-estimate, 20 μs, Jmin'), []);
});

test('no text is lost, and subscripts are runs of their own', () => {
  const sentence = 'J − Jmin at μms, minus λmin';
  const runs = runsOf(sentence);
  assert.equal(runs.map(({ text }) => text).join(''), sentence);
  assert.deepEqual(
    runs.filter((run) => run.isSubscript).map(({ text }) => text),
    ['min', 'ms', 'min'],
  );
});
