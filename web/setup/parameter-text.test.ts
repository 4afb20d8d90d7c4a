import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { TypedText } from '../net/protocol.gen.ts';
import type { Evaluate } from '../ui/number-text.ts';
import { formatFor, sweepValuesFormat as sweepValues } from './parameter-text.ts';

const eventValue = formatFor({ type: 'any' });

const noEngine: Evaluate = ({ text }) => assert.fail(`the engine was asked about ${text}`);

/** Returns an engine that expects one question, and answers it with a row. */
function engineFor(expected: TypedText, row: number[]): Evaluate {
  return (typed) => {
    assert.deepEqual(typed, expected);
    return [row];
  };
}

test('a comma in the value of an event is a decimal mark, and the values of a sweep are a list', () => {
  assert.equal(eventValue.parse('−0,5', noEngine), -0.5);
  assert.equal(eventValue.parse('1,000', engineFor({ text: '1,000', form: 'number' }, [7])), 7);
  assert.deepEqual(sweepValues.parse('0,5', engineFor({ text: '0,5', form: 'list' }, [7])), [7]);
});

test('the value of an event is a list only if it has brackets or several entries', () => {
  assert.equal(eventValue.parse('1/4', engineFor({ text: '1/4', form: 'list' }, [0.25])), 0.25);
  assert.deepEqual(eventValue.parse('[1]', engineFor({ text: '[1]', form: 'list' }, [1])), [1]);
  assert.deepEqual(eventValue.parse('0 5', engineFor({ text: '0 5', form: 'list' }, [0, 5])), [0, 5]);
});

test('a value that is not a list of numbers is read back as it was written', () => {
  for (const value of [[[1, 2], 3], 'binary', true, { power: 2 }]) {
    assert.deepEqual(eventValue.parse(eventValue.write(value), noEngine), value);
    assert.deepEqual(sweepValues.parse(sweepValues.write([value]), noEngine), [value]);
  }
});

test('a plain range is kept as text, and one with a name or a unit becomes its numbers', () => {
  const read = (text: string): unknown => sweepValues.parse(text, engineFor({ text, form: 'list' }, [7]));
  for (const text of ['1:25', '0 : .5 : 2e1', 'logspace(-3,-1,20)']) assert.equal(read(text), text);
  for (const text of ['(1:4)/lmax', '50:60 Hz', '0:0,5:2']) assert.deepEqual(read(text), [7]);
});

test('a value of the wrong type is shown as it is', () => {
  assert.equal(formatFor({ type: 'list' }).write('text'), '"text"');
});

test('a clip is shown by the name of its recording', () => {
  assert.equal(formatFor({ type: 'list' }).write({ recording: '9f2c', name: 'ecg.csv', column: 1 }), '“ecg.csv”');
});
