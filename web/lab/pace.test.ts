import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ReadingPace } from './pace.ts';

test('text follows one change at once, a drag five times a second, and catches up at a pause', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const repaint = t.mock.fn();
  const pace = new ReadingPace(repaint);
  const frame = (): boolean => {
    t.mock.timers.tick(16);
    return pace.takeTurn();
  };
  assert.deepEqual([frame(), frame()], [true, true]);
  assert.equal(Array.from({ length: 60 }, frame).filter(Boolean).length, 5);
  assert.equal(repaint.mock.callCount(), 0);
  t.mock.timers.tick(100);
  assert.equal(repaint.mock.callCount(), 1);
  assert.equal(frame(), true);
});
