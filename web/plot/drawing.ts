// What every function that draws a mark is given.

import { at, type LoadedMark } from '../net/message.ts';
import type { Area, Point } from '../ui/scale.ts';
import type { ChartWithAxes } from './content.ts';
import type { Labels } from './labels.ts';
import type { Layer } from './layer.ts';
import { rounded } from './path.ts';

export interface Drawing {
  layer: Layer;
  labels: Labels;
  area: Area;
  chart: ChartWithAxes;
  /** The instant being played, and the marks for it. */
  now?: number;
  liveMarks: LoadedMark[];
  /** How many other marks lie exactly over the one being drawn. */
  covered?: number;
  /** Reports whether a handle with this role may be dragged. */
  canDrag(role: string | undefined): boolean;
}

/** Returns the classes by which marks.css styles a shape that belongs to a mark. */
export function classesOf(mark: Pick<LoadedMark, 'role' | 'style'>, shape = ''): string {
  return `${shape} ${mark.role ?? ''} ${mark.style ?? ''}`;
}

/** Returns where point i of a mark is drawn. */
export function pixelOf(area: Area, mark: LoadedMark, i: number): Point {
  return [area.x.to(at(mark.x, i)), area.y.to(at(mark.y, i))];
}

export function pixelsOf(area: Area, mark: LoadedMark): Point[] {
  const { x, y } = mark;
  const points = new Array<Point>(x.length);
  for (let i = 0; i < x.length; i++) points[i] = [area.x.to(x[i] as number), area.y.to(y[i] ?? Number.NaN)];
  return points;
}

/** Returns the points that a mark's line goes through. */
export function linePixelsOf(area: Area, mark: LoadedMark): Point[] {
  const points = pixelsOf(area, mark);
  return mark.round ? rounded(rounded(points)) : points;
}

/** Reports whether each of a mark's points has an instant, so that playback reveals them in turn. */
export function unfolds(mark: LoadedMark): boolean {
  return mark.n.length > 0;
}

/** Returns how many of a mark's points playback has reached. */
export function pointsReached(mark: LoadedMark, now: number | undefined): number {
  if (now === undefined || !unfolds(mark)) return mark.x.length;
  return mark.n.findLastIndex((n) => n <= now) + 1;
}
