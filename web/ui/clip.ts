// Cuts lines to a chart's frame. A diverging path reaches numbers that a browser cannot draw.

import { type Area, inside, type Point } from './scale.ts';

type Segment = [from: Point, to: Point];

/** A point this many pixels outside the frame still counts as on it. */
const SLACK = 0.6;

/** Cuts a line into the pieces that lie within the frame. A point with a NaN breaks it. */
export function clipLine(area: Area, points: Point[]): Point[][] {
  if (points.length > 1 && points.every((point) => inside(area, point, SLACK))) return [points];
  const pieces: Point[][] = [];
  let piece: Point[] = [];
  for (let i = 1; i < points.length; i++) {
    const segment = clipSegment(area, points[i - 1] as Point, points[i] as Point);
    if (!segment) continue;
    const [from, to] = segment;
    if (piece.at(-1) !== from) {
      piece = [from];
      pieces.push(piece);
    }
    piece.push(to);
  }
  return pieces;
}

/** Returns the part of a segment that is within the frame. An end that is not cut stays the same object. */
function clipSegment(area: Area, a: Point, b: Point): Segment | undefined {
  if (inside(area, a, SLACK) && inside(area, b, SLACK)) return [a, b];
  // The far end of a diverging path leaves no digits for the frame, so the cut is measured from the nearer end.
  const size = ([x, y]: Point): number => Math.abs(x) + Math.abs(y);
  if (size(a) <= size(b)) return clipFrom(area, a, b);
  const reversed = clipFrom(area, b, a);
  return reversed && [reversed[1], reversed[0]];
}

/** Clips a + t(b − a), for t from 0 to 1, by the method of Liang and Barsky. */
function clipFrom(area: Area, a: Point, b: Point): Segment | undefined {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  if (!Number.isFinite(dx + dy)) return undefined;
  const sides = [
    { outwards: -dx, room: a[0] - area.left },
    { outwards: dx, room: area.right - a[0] },
    { outwards: -dy, room: a[1] - area.top },
    { outwards: dy, room: area.bottom - a[1] },
  ];
  let enter = 0;
  let leave = 1;
  for (const { outwards, room } of sides) {
    if (outwards < 0) enter = Math.max(enter, room / outwards);
    else if (outwards > 0) leave = Math.min(leave, room / outwards);
    else if (room < 0) return undefined;
  }
  if (enter > leave) return undefined;
  const along = (t: number): Point => [a[0] + t * dx, a[1] + t * dy];
  return [enter === 0 ? a : along(enter), leave === 1 ? b : along(leave)];
}

/** Drops what follows the point at which a path leaves the frame for good, and says whether it does. */
export function untilExit(area: Area, points: Point[]): { points: Point[]; leaves: boolean } {
  const last = points.findLastIndex((point) => inside(area, point, SLACK));
  const next = points[last + 1];
  const leaves = last >= 0 && next !== undefined && Number.isFinite(next[0] + next[1]);
  return { points: leaves ? points.slice(0, last + 2) : points, leaves };
}

/** Returns the part of a polygon that is within the frame, by the method of Sutherland and Hodgman. */
export function clipPolygon({ left, right, top, bottom }: Area, corners: Point[]): Point[] {
  const roomToEachSide: ((point: Point) => number)[] = [
    (point) => point[0] - left,
    (point) => right - point[0],
    (point) => point[1] - top,
    (point) => bottom - point[1],
  ];
  return roomToEachSide.reduce(cutPolygon, corners);
}

/** Returns the part of a polygon in which a linear function is not negative. */
function cutPolygon(corners: Point[], room: (point: Point) => number): Point[] {
  const kept: Point[] = [];
  let from = corners.at(-1) as Point;
  for (const to of corners) {
    if (room(from) < 0 !== room(to) < 0) {
      const share = room(from) / (room(from) - room(to));
      kept.push([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
    }
    if (room(to) >= 0) kept.push(to);
    from = to;
  }
  return kept;
}
