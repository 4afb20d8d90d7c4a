import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Guide, View } from '../net/protocol.gen.ts';
import { findPosition, followPosition } from './guide-position.ts';
import { openingState, presets } from './presets.ts';

const { experiment } = openingState();

function guideWith(...views: View[]): Guide {
  return { about: 'A', tries: views.map((view) => ({ try: 'T', result: 'R', experiment, view })) };
}

/** Opens the first preset with a guide, and returns the place in it after each view, or "left". */
function placesAfter(guide: Guide, ...views: View[]): (number | string)[] {
  let position = findPosition(new Map([[presets[0]?.name ?? '', guide]]), openingState());
  return views.map((view) => {
    assert.ok(position);
    position = followPosition(position, { experiment, view });
    return position.hasLeft ? 'left' : position.tried;
  });
}

test('a change of the plots leaves the guide, and playback does not', () => {
  const guide = guideWith({ scale: 'linear' });
  assert.deepEqual(placesAfter(guide, { at: 3 }, { usual: true }, { scale: 'linear', at: 3 }), [0, 'left', 1]);
});

test('a try may only pause, or come back to the start', () => {
  assert.deepEqual(placesAfter(guideWith({ at: 5 }, {}), { at: 5 }, {}), [1, 2]);
});

test('a link to a try opens the guide there, and any other link opens none', () => {
  const guides = new Map([[presets[0]?.name ?? '', guideWith({ scale: 'linear' })]]);
  assert.equal(findPosition(guides, { experiment, view: { scale: 'linear' } })?.tried, 1);
  assert.equal(findPosition(guides, { experiment, view: { usual: true } }), undefined);
});
