import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accessTo, isSliderHidden } from './access.ts';

const CONTROLS = ['step', 'spread', 'taps', 'filters', 'more', 'plots', 'playback', 'readouts', 'presets'];

/** Lists the controls that are locked, and those that are hidden. */
function restricted(view: object, page: object = {}): object {
  const lab = { store: { state: { view } }, ...page };
  return {
    locked: CONTROLS.filter((control) => accessTo(lab, control).locked),
    hidden: CONTROLS.filter((control) => accessTo(lab, control).hidden),
  };
}

test('locking a slider also locks the other ways to set its value', () => {
  assert.deepEqual(restricted({ lock: ['taps'] }), { locked: ['taps', 'more', 'presets'], hidden: ['presets'] });
});

test('a hidden control is locked too', () => {
  assert.deepEqual(restricted({ hide: ['playback'] }), { locked: ['playback'], hidden: ['playback'] });
});

test('a locked room locks everything and hides nothing', () => {
  assert.deepEqual(restricted({}, { locked: true }), { locked: CONTROLS, hidden: [] });
});

test('without a socket only playback is locked', () => {
  assert.deepEqual(restricted({}, { socketRefused: true }), { locked: ['playback'], hidden: [] });
});

test('a hidden slider hides its own parameter in the setup, and no other', () => {
  const spreadPath = 'scenario.input.spread';
  const paths = [
    'filters.0.mu',
    'filters.1.parameters.mu',
    'filters.0.leak',
    'taps',
    spreadPath,
    'scenario.noise.spread',
  ];
  const hiddenBy = (view) => paths.filter((path) => isSliderHidden(view, path, spreadPath));
  assert.deepEqual(hiddenBy({ hide: ['step'] }), ['filters.0.mu', 'filters.1.parameters.mu']);
  assert.deepEqual(hiddenBy({ hide: ['taps', 'spread'] }), ['taps', spreadPath]);
  assert.deepEqual(hiddenBy({ lock: ['step', 'taps', 'spread'] }), []);
});
