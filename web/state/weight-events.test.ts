import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Experiment } from '../net/protocol.gen.ts';
import { actOnWeights, isFrozenAt } from './weight-events.ts';

function newExperiment(): Experiment {
  return { scenario: { kind: 'identify' }, filters: [{ algorithm: 'lms' }] };
}

test('weights are frozen from a freeze until a release', () => {
  const experiment = newExperiment();
  actOnWeights(experiment, 'freeze', 10);
  actOnWeights(experiment, 'clear', 15);
  actOnWeights(experiment, 'release', 20);
  const frozen = [9, 10, 19, 20].map((n) => isFrozenAt(experiment, n));
  assert.deepEqual(frozen, [false, true, true, false]);
});

test('a release at the sample of a freeze leaves no event', () => {
  const experiment = newExperiment();
  actOnWeights(experiment, 'freeze', 10);
  actOnWeights(experiment, 'release', 10);
  assert.equal(experiment.events, undefined);
});
