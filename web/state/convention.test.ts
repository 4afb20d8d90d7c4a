import assert from 'node:assert/strict';
import { test } from 'node:test';
import { defaultStepText, describeSwitch, setConvention } from './convention.ts';

/** Returns an experiment in which every step that follows the convention is a multiple of mu. */
function experimentWith(convention, mu) {
  return {
    convention,
    filters: [
      { algorithm: 'lms', mu, leak: 0.1 },
      { algorithm: 'nlms', mu: 0.5 },
      { algorithm: 'sign-sign', mu: 4 * mu },
      { algorithm: 'sd' },
      { algorithm: 'rule', parameters: { mu: 0.3 } },
    ],
    events: [
      { parameter: 'filters.3.mu', value: 2 * mu },
      { parameter: 'filters.1.mu', value: 0.2 },
      { parameter: 'filters.0.leak', value: 0.2 },
    ],
    sweep: { parameter: 'filters.0.mu', values: [mu, 8 * mu] },
  };
}

test('switching the convention keeps the same filters, there and back', () => {
  const experiment = experimentWith(undefined, 0.07);
  setConvention(experiment, '2mu');
  assert.deepEqual(experiment, experimentWith('2mu', 0.035));
  setConvention(experiment, 'mu');
  assert.deepEqual(experiment, experimentWith('mu', 0.07));
});

test('a sweep of whole filters is converted too', () => {
  const experiment = { filters: [], sweep: { parameter: 'filters', values: [[{ algorithm: 'lms', mu: 1 }], null] } };
  setConvention(experiment, '2mu');
  assert.deepEqual(experiment.sweep.values, [[{ algorithm: 'lms', mu: 0.5 }], null]);
});

test('a switch is described, and naming the default is no switch', () => {
  assert.match(describeSwitch(experimentWith(undefined, 1), experimentWith('2mu', 0.5)), /step by 2μ.*halved/);
  assert.match(describeSwitch(experimentWith('2mu', 0.5), experimentWith('mu', 1)), /step by μ.*doubled/);
  assert.equal(describeSwitch(experimentWith(undefined, 1), experimentWith('mu', 1)), undefined);
});

test('an empty box shows the default step of the convention', () => {
  assert.equal(defaultStepText(experimentWith('2mu', 1), 'filters.3.mu'), '0.05/tr R');
  assert.equal(defaultStepText(experimentWith('2mu', 1), 'filters.1.mu'), undefined);
  assert.equal(defaultStepText(experimentWith('mu', 1), 'filters.3.mu'), undefined);
});

test('a range of steps is halved as text, in either place of a sweep, and comes back as it was', () => {
  const second = { parameter: 'filters.0.mu', values: 'logspace(-3, -1, 9)' };
  const experiment = { filters: [{ algorithm: 'lms' }], sweep: { parameter: 'taps', values: '1:4', second } };
  setConvention(experiment, '2mu');
  assert.deepEqual([experiment.sweep.values, second.values], ['1:4', '0.5*[logspace(-3, -1, 9)]']);
  setConvention(experiment, 'mu');
  assert.equal(second.values, 'logspace(-3, -1, 9)');
});
