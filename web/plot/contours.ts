// Draws a surface from above. Each contour encloses the ground that is lower than it, and lower ground is darker.

import { at, type LoadedMark } from '../net/message.ts';
import { clipLine, clipPolygon } from '../ui/clip.ts';
import type { Point } from '../ui/scale.ts';
import { classesOf, type Drawing, linePixelsOf } from './drawing.ts';
import { pathOf } from './path.ts';
import { cssColour, rampOf } from './ramp.ts';

/** A contour has its level in z. */
export function isContour({ role, z }: LoadedMark): boolean {
  return (role === 'contour' || role === 'through') && z.length > 0;
}

export function drawContours({ layer, labels, area }: Drawing, contours: LoadedMark[]): void {
  const downwards = contours.toSorted((a, b) => at(b.z, 0) - at(a.z, 0));
  const outlines = downwards.map((contour) => linePixelsOf(area, contour));
  const shade = (depth: number): string => cssColour(rampOf('depth')(depth / contours.length));
  for (const [i, outline] of outlines.entries()) {
    const loops = loopsOf(outline).map((loop) => clipPolygon(area, loop));
    layer.add('path', { class: 'ground', d: pathOf(loops), fill: shade(i + 1), 'fill-rule': 'evenodd' });
  }
  for (const [i, contour] of downwards.entries()) {
    const pieces = clipLine(area, outlines[i] as Point[]);
    const { text } = contour;
    layer.add('path', { class: classesOf(contour, 'line'), d: pathOf(pieces) });
    if (text) labels.onContour({ text, classes: classesOf(contour), ground: shade(i + 0.5) }, pieces);
  }
}

/** Splits points at each NaN. */
function loopsOf(points: Point[]): Point[][] {
  const loops: Point[][] = [[]];
  for (const point of points) {
    if (Number.isNaN(point[0])) loops.push([]);
    else loops.at(-1)?.push(point);
  }
  return loops;
}
