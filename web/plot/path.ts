// Writes positions for SVG, to a tenth of a pixel, which is as fine as anyone sees.

import type { Point } from '../ui/scale.ts';

/** A line is drawn no further than this many pixels from any of its points. */
export const TOLERANCE = 0.2;

export function px(value: number): number {
  return Math.round(value * 10) / 10;
}

/** A point takes at most this many characters: a command, two numbers below a million with a decimal, and a space. */
const MOST_CHARACTERS = 18;
const MOVE = 'M'.charCodeAt(0);
const LINE = 'L'.charCodeAt(0);
const SPACE = ' '.charCodeAt(0);
const POINT = '.'.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);
const decoder = new TextDecoder();
let bytes = new Uint8Array();

/**
 * Returns the SVG path of a line that is in several pieces, with the same ending after each.
 * Writing bytes is much faster than joining strings.
 */
export function pathOf(pieces: Point[][], ending = ''): string {
  const lines = pieces.map(thinned);
  const room = lines.reduce((sum, line) => sum + MOST_CHARACTERS * line.length + ending.length, 0);
  if (bytes.length < room) bytes = new Uint8Array(2 * room);
  let end = 0;
  for (const line of lines) {
    for (let i = 0; i < line.length; i++) {
      const point = line[i] as Point;
      bytes[end] = i === 0 ? MOVE : LINE;
      end = writePixel(end + 1, point[0]);
      bytes[end] = SPACE;
      end = writePixel(end + 1, point[1]);
    }
    for (let i = 0; i < ending.length; i++) bytes[end++] = ending.charCodeAt(i);
  }
  return decoder.decode(bytes.subarray(0, end));
}

/** Writes a position with one decimal, and returns where its text ends. */
function writePixel(start: number, pixel: number): number {
  const tenths = Math.max(0, Math.round(10 * pixel)) | 0;
  let point = start + 1;
  for (let limit = 100; limit <= tenths; limit *= 10) point++;
  let whole = (tenths / 10) | 0;
  for (let i = point - 1; i >= start; i--) {
    bytes[i] = ZERO + (whole % 10);
    whole = (whole / 10) | 0;
  }
  bytes[point] = POINT;
  bytes[point + 1] = ZERO + (tenths % 10);
  return point + 2;
}

/**
 * Leaves out the points that make no difference on the screen. Leaving one out moves the line by at most that point's
 * distance from the new segment, so the sum of those distances bounds the error.
 */
export function thinned(points: Point[]): Point[] {
  if (points.length < 3) return points;
  const kept = points.slice(0, 1);
  let error = 0;
  for (let i = 1; i < points.length; i++) {
    const point = points[i] as Point;
    const next = points[i + 1];
    error += next ? distanceToSegment(point, kept[kept.length - 1] as Point, next) : Number.POSITIVE_INFINITY;
    if (error <= TOLERANCE) continue;
    kept.push(point);
    error = 0;
  }
  return kept;
}

function distanceToSegment(point: Point, from: Point, to: Point): number {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  const x = point[0] - from[0];
  const y = point[1] - from[1];
  const along = (x * dx + y * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(1, Math.max(0, along));
  return Math.sqrt((x - share * dx) ** 2 + (y - share * dy) ** 2);
}

/** Doubles the points of a loop whose last point is its first. Each new one is on the cubic through its four neighbours. */
export function rounded(loop: Point[]): Point[] {
  const sides = loop.length - 1;
  const corner = (i: number): Point => loop[(i + sides) % sides] as Point;
  const doubled = loop.slice(0, 1);
  for (let i = 0; i < sides; i++) {
    const between = (axis: 0 | 1): number =>
      (9 * (corner(i)[axis] + corner(i + 1)[axis]) - corner(i - 1)[axis] - corner(i + 2)[axis]) / 16;
    doubled.push([between(0), between(1)], corner(i + 1));
  }
  return doubled;
}
