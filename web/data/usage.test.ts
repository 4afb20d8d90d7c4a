import assert from 'node:assert/strict';
import { test } from 'node:test';
import { adaptToRole, placeSignals, ROLES } from './usage.ts';

/** Returns a filter of two taps, after a table of variance 4 has been brought into a scenario. */
function afterImport(kind: string, filter: object): object {
  const state = { experiment: { scenario: { kind }, taps: 2, filters: [filter] }, view: {} };
  const usage = { role: ROLES.recorded, x: { recording: 'a' }, moreInputs: [], samples: 500, power: 4, isSound: false };
  adaptToRole(state, usage, false);
  placeSignals(state, usage);
  return state.experiment.filters[0];
}

test('a recording that replaces a simulation gets a steady NLMS', () => {
  const filter = afterImport('identify', { algorithm: 'nlms', mu: 0.2, eps: 0.1 });
  assert.deepEqual(filter, { algorithm: 'nlms', mu: 0.1, eps: 0.8 });
});

test('an experiment that was waiting for its data keeps its settings', () => {
  assert.deepEqual(afterImport('recorded', { algorithm: 'nlms', mu: 0.2 }), { algorithm: 'nlms', mu: 0.2 });
});
