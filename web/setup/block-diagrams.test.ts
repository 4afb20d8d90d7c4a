import assert from 'node:assert/strict';
import { test } from 'node:test';
import { definition } from '../state/catalogue.ts';
import { BLOCK_DIAGRAMS } from './block-diagrams.ts';

test('every scenario that the engine declares has a block diagram of its own', () => {
  const kinds = definition('Scenario').fields.map(({ name }) => name);
  assert.deepEqual(Object.keys(BLOCK_DIAGRAMS).sort(), kinds.sort());
});
