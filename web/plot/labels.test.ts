import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type Area, type Point, Scale } from '../ui/scale.ts';
import { Labels } from './labels.ts';

const EM = 12;
const unit = new Scale([0, 1], [0, 1]);
const area: Area = { x: unit, y: unit, left: 0, right: 400, top: 0, bottom: 200, em: EM };

/** Returns the heights, in order, of labels that all belong to one point near the left of the frame. */
function crowdedHeights(count: number): number[] {
  const labels = new Labels(area);
  for (let i = 0; i < count; i++) {
    labels.avoid([8, 100], 5);
    labels.beside(`τ = 3${i}.5`, '', [8, 100], 6);
  }
  const heights = labels.place(labels.obstacles()).map(({ centre }) => centre[1]);
  return heights.sort((a, b) => a - b);
}

test('the labels of four crowded points are all placed', () => {
  assert.equal(crowdedHeights(4).length, 4);
});

test('labels are left out rather than printed over each other', () => {
  const heights = crowdedHeights(30);
  assert.ok(heights.length >= 4);
  for (let i = 1; i < heights.length; i++) assert.ok(heights[i] - heights[i - 1] >= EM, `${heights}`);
});

test("a level's label goes to the side of it that has no curve", () => {
  for (const side of [-1, 1]) {
    const labels = new Labels(area);
    const noise = Array.from({ length: 401 }, (_, x): Point => [x, 100 + side * (x % 2) * 40]);
    labels.avoidLine([noise]);
    // biome-ignore format: a list of points reads best on one line
    labels.atEnd('w[0]', '', [[[0, 100], [400, 100]]]);
    const [{ centre, h }] = labels.place(labels.obstacles());
    assert.ok(side * (100 - centre[1]) > h, `${centre}`);
  }
});
