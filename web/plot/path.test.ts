import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Point } from '../ui/scale.ts';
import { pathOf, rounded, TOLERANCE, thinned } from './path.ts';

function curve(count: number, height: (x: number) => number): Point[] {
  return Array.from({ length: count }, (_, x) => [x, height(x)]);
}

test('a path has each piece, to a tenth of a pixel', () => {
  // biome-ignore format: a list of points reads best on one line
  const pieces: Point[][] = [[[0, 9.96], [1234.56, 0.04]], [[99.95, 7], [5, 100]]];
  assert.equal(pathOf(pieces), 'M0.0 10.0L1234.6 0.0M100.0 7.0L5.0 100.0');
});

test('a smooth curve loses most of its points, and moves by no more than the tolerance', () => {
  const points = curve(500, (x) => 200 * Math.exp(-x / 80));
  const kept = thinned(points);
  assert.ok(kept.length < 100, `${kept.length}`);
  for (const [x, y] of points.slice(1)) {
    const next = kept.findIndex((point) => point[0] >= x);
    const [[x0, y0], [x1, y1]] = [kept[next - 1], kept[next]];
    const gap = Math.abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / Math.hypot(x1 - x0, y1 - y0);
    assert.ok(gap <= TOLERANCE, `${gap} at ${x}`);
  }
});

test('a spike is kept, and so is a path that turns back along itself', () => {
  const spike = thinned(curve(100, (x) => (x === 50 ? 30 : 0)));
  assert.deepEqual(
    spike.map(([x]) => x),
    [0, 49, 50, 51, 99],
  );
  const zigzag = [0, 10, 2, 8].map((x): Point => [x, x]);
  assert.deepEqual(thinned(zigzag), zigzag);
});

test('points that are added to an ellipse lie on it', () => {
  const angles = Array.from({ length: 25 }, (_, k) => (2 * Math.PI * k) / 24);
  const loop = rounded(rounded(angles.map((angle): Point => [500 * Math.cos(angle), 50 * Math.sin(angle)])));
  assert.equal(loop.length, 97);
  for (const [x, y] of loop) assert.ok(500 * Math.abs(Math.hypot(x / 500, y / 50) - 1) < 0.1, `${x}, ${y}`);
});
