// Decides where the labels within a chart's frame go.

import { type Area, distance, inside, type Point } from '../ui/scale.ts';
import { type Box, type Dots, Obstacles } from './obstacles.ts';

/** What a label says, and how it looks. */
export interface Label {
  text: string;
  classes: string;
  /** The colour of the ground under it, if that is not the paper's. */
  ground?: string;
}

export interface PlacedLabel extends Label, Box {}

interface WantedLabel {
  label: Label;
  /** Returns where the label's centre may go, best first, given half its width and half its height. */
  places(w: number, h: number): Iterable<Point>;
  /** An optional label gives way to the others, and is left out if no place is clear. */
  optional: boolean;
}

/** A contour that is shorter than this many ems has no label. */
const SHORTEST_CONTOUR = 8;
/** The directions from a point in which its label may lie, best first. The last ones stack crowded labels. */
// biome-ignore format: a list of points reads best in rows
const SIDES: Point[] = [
  [1, -1], [-1, -1], [1, 1], [-1, 1], [1, 0], [-1, 0], [0, -1.6], [0, 1.6],
  [1, -2], [1, 2], [-1, -2], [-1, 2], [1, -3], [1, 3], [1, -4], [1, 4], [1, -5], [1, 5],
];
/** The gaps between a line and its label, in ems. The wider ones clear a noisy curve that follows the line. */
const GAPS_FROM_LINE = [0.35, 0.7, 1.05];
/** Where no place is clear, a later one must have less than this share of the obstacles of an earlier one. */
const WORTH_MOVING = 0.7;

/** Estimates the width of a text, since measuring it would force a layout. */
export function halfWidthOf(text: string, em: number): number {
  return 0.28 * em * text.length + 1;
}

/** Collects a chart's labels and what they should avoid, and then places them. */
export class Labels {
  private readonly wanted: WantedLabel[] = [];
  private readonly lines: Point[][] = [];
  private readonly dots: Dots[] = [];
  private readonly area: Area;

  constructor(area: Area) {
    this.area = area;
  }

  /** Keeps labels off a point. */
  avoid(centre: Point, radius: number): void {
    this.avoidDots([centre], radius);
  }

  avoidDots(centres: Point[], radius: number): void {
    this.dots.push({ centres, radius });
  }

  avoidLine(pieces: Point[][]): void {
    this.lines.push(...pieces);
  }

  /** Adds another collection's labels, and what it avoids. */
  include({ wanted, lines, dots }: Labels): void {
    this.wanted.push(...wanted);
    this.lines.push(...lines);
    this.dots.push(...dots);
  }

  /** Returns all that is to be avoided, together with any other obstacles. */
  obstacles(others?: Obstacles): Obstacles {
    const obstacles = new Obstacles(this.area, others);
    for (const line of this.lines) obstacles.addLine(line);
    for (const dots of this.dots) obstacles.addDots(dots);
    return obstacles;
  }

  beside(text: string, classes: string, [x, y]: Point, gap: number): void {
    const places = (w: number, h: number): Point[] =>
      [gap, 2 * gap].flatMap((away) => SIDES.map(([dx, dy]): Point => [x + dx * (w + away), y + dy * (h + away / 3)]));
    this.wanted.push({ label: { text, classes }, places, optional: false });
  }

  /** Puts a label level with a point, on its right if there is room. */
  level(text: string, classes: string, [x, y]: Point, gap: number): void {
    const places = (w: number): Point[] => [1, -1].map((side) => [x + side * (w + gap), y]);
    this.wanted.push({ label: { text, classes }, places, optional: false });
  }

  centred(text: string, classes: string, point: Point): void {
    this.wanted.push({ label: { text, classes }, places: () => [point], optional: true });
  }

  /** Labels a line as near to its right-hand end as there is room, just above or below it. */
  atEnd(text: string, classes: string, pieces: Point[][], prefersBelow = false): void {
    const { em } = this.area;
    const sides = prefersBelow ? [1, -1] : [-1, 1];
    function* places(w: number, h: number): Iterable<Point> {
      const fromRight = pointsAlong(pieces, 1.5 * em).sort((a, b) => b[0] - a[0] || a[1] - b[1]);
      for (const [x, y] of fromRight) {
        for (const gap of GAPS_FROM_LINE) {
          for (const side of sides) yield [x - w - em / 2, y + side * (h + gap * em)];
        }
        yield [x + w + em / 2, y + h + em / 3];
      }
    }
    this.wanted.push({ label: { text, classes }, places, optional: false });
  }

  /** Labels a contour on the line itself. All aim for one height, and then for the right, so they form a row. */
  onContour(label: Label, pieces: Point[][]): void {
    const { right, top, bottom, em } = this.area;
    const points = pointsAlong(pieces, em);
    if (points.length <= SHORTEST_CONTOUR) return;
    const row = top + 0.68 * (bottom - top);
    const cost = ([x, y]: Point): number => Math.abs(y - row) + 0.05 * (right - x);
    this.wanted.push({ label, places: () => points.sort((a, b) => cost(a) - cost(b)), optional: true });
  }

  /** Places each label clear of the obstacles if it can, and always clear of every other label. */
  place(obstacles: Obstacles, otherLabels: Box[] = []): PlacedLabel[] {
    const placed: PlacedLabel[] = [];
    for (const wanted of this.wanted.toSorted((a, b) => Number(a.optional) - Number(b.optional))) {
      const box = this.bestPlace(wanted, obstacles, [...otherLabels, ...placed]);
      if (box) placed.push({ ...wanted.label, ...box });
    }
    return placed;
  }

  private bestPlace({ label, places, optional }: WantedLabel, obstacles: Obstacles, taken: Box[]): Box | undefined {
    const { area } = this;
    const w = halfWidthOf(label.text, area.em);
    const h = 0.55 * area.em;
    let best: Box | undefined;
    let leastShare = Number.POSITIVE_INFINITY;
    for (const centre of places(w, h)) {
      const [x, y] = centre;
      const box = { centre, w, h };
      const isInFrame = inside(area, [x - w, y - h]) && inside(area, [x + w, y + h]);
      if (!isInFrame || taken.some((other) => overlap(other, box))) continue;
      const share = obstacles.shareOf(box);
      if (share === 0) return box;
      if (share >= WORTH_MOVING * leastShare) continue;
      best = box;
      leastShare = share;
    }
    return optional ? undefined : best;
  }
}

function overlap(a: Box, b: Box): boolean {
  return Math.abs(a.centre[0] - b.centre[0]) <= a.w + b.w + 1 && Math.abs(a.centre[1] - b.centre[1]) <= a.h + b.h;
}

/** Returns points that are gap pixels apart, from the end of each piece back to its start. */
function pointsAlong(pieces: Point[][], gap: number): Point[] {
  const points: Point[] = [];
  for (const piece of pieces) {
    let last = piece.at(-1) as Point;
    points.push(last);
    for (const corner of piece.toReversed()) {
      for (let remaining = distance(last, corner); remaining >= gap; remaining -= gap) {
        const share = gap / remaining;
        last = [last[0] + share * (corner[0] - last[0]), last[1] + share * (corner[1] - last[1])];
        points.push(last);
      }
    }
  }
  return points;
}
