import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Experiment } from '../net/protocol.gen.ts';
import { chooseRegularisers, updateRegularisers } from './regulariser.ts';

function recorded(taps: number, ...filters: Experiment['filters']): Experiment {
  return { scenario: { kind: 'recorded', x: [] }, taps, filters };
}

test('ε is a share of the energy in the taps', () => {
  for (const [taps, power, eps] of [
    [2, 1, 0.2],
    [16, 1e-6, 2e-6],
    [100, 1, 3],
    [2, 0, undefined],
  ] as const) {
    const experiment = recorded(taps, { algorithm: 'lms' }, { algorithm: 'nlms' });
    chooseRegularisers(experiment, power);
    assert.deepEqual(experiment.filters, [{ algorithm: 'lms' }, { algorithm: 'nlms', eps }]);
  }
});

test('only the lab’s own ε follows another input', () => {
  const experiment = recorded(2, { algorithm: 'nlms' });
  chooseRegularisers(experiment, 1);
  experiment.filters.push({ algorithm: 'nlms', eps: 0.5 }, { algorithm: 'apa' });
  updateRegularisers(experiment, 100);
  assert.deepEqual(experiment.filters, [
    { algorithm: 'nlms', eps: 20 },
    { algorithm: 'nlms', eps: 0.5 },
    { algorithm: 'apa' },
  ]);
});
