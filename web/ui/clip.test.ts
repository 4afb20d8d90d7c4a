import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clipLine, clipPolygon, untilExit } from './clip.ts';
import { type Area, type Point, Scale } from './scale.ts';

const unit = new Scale([0, 100], [0, 100]);
const area: Area = { x: unit, y: unit, left: 0, right: 100, top: 0, bottom: 100, em: 10 };

/** Reads points such as "1,2 3,4". */
const points = (text: string): Point[] => text.split(' ').map((point) => point.split(',').map(Number) as Point);
const clipped = (text: string): string[] => clipLine(area, points(text)).map((piece) => piece.join(' '));

test('a line is cut where it leaves the frame, and resumes where it returns', () => {
  assert.deepEqual(clipped('10,10 50,50 150,50 50,70'), ['10,10 50,50 100,50', '100,60 50,70']);
});

test('a segment may cross the frame, or miss it, with both ends outside', () => {
  assert.deepEqual(clipped('-100,-50 300,150'), ['0,0 100,50']);
  assert.deepEqual(clipped('-50,10 10,-50'), []);
});

test('a far end loses no precision, in either direction', () => {
  assert.deepEqual(clipped('50,50 1e30,5e29'), ['50,50 100,75']);
  assert.deepEqual(clipped('1e30,5e29 50,50'), ['100,75 50,50']);
});

test('an undefined point breaks a line', () => {
  assert.deepEqual(clipped('1,1 2,2 NaN,NaN 3,3 4,4'), ['1,1 2,2', '3,3 4,4']);
});

test('a path that leaves for good stops at its first point outside', () => {
  assert.deepEqual(untilExit(area, points('1,1 200,1 2,2 300,2 -400,2')), {
    points: points('1,1 200,1 2,2 300,2'),
    leaves: true,
  });
  assert.equal(untilExit(area, points('1,1 200,1 2,2')).leaves, false);
});

test('a polygon that surrounds the frame is cut down to its corners', () => {
  // biome-ignore format: a list of points reads best on one line
  const cut = clipPolygon(area, [[-1e4, 0], [0, -1e4], [1e4, 0], [0, 1e4]]);
  const { left, right, top, bottom } = area;
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => `${x},${y}`));
  assert.deepEqual(new Set(cut.map((point) => `${point.map(Math.round).map(Math.abs)}`)), new Set(corners));
});
