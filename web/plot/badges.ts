// A marker on each curve, so that none is known by its colour alone.

import type { Figure } from '../message.ts';
import { pixels } from './clip.ts';
import { type Canvas, elapsed } from './marks.ts';
import { inside } from './scale.ts';
import { isBadged, marker } from './shapes.ts';

/** How far from its start to its end each style has its marker: early, where the curves still differ. */
const SHARES = [0.36, 0.47, 0.28, 0.55, 0.22, 0.63, 0.42, 0.7];

/** It goes by distance, not by time, since a path spends most of its time at its end. */
export function badgePlace<P extends [number, number, ...number[]]>(points: P[], style = ''): P | undefined {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return undefined;
  const squared = (point: P) => (point[0] - first[0]) ** 2 + (point[1] - first[1]) ** 2;
  const wanted = squared(last) * (SHARES[Number(style.slice(1))] ?? 0) ** 2;
  return points.find((point) => squared(point) >= wanted);
}

export function drawBadges(canvas: Canvas, marks: Figure[]): void {
  const { layer, area } = canvas;
  const curves = marks.filter((mark) => (mark.name || mark.legend) && isBadged(mark));
  const several = new Set(curves.map(({ style }) => style)).size > 1;
  for (const mark of curves.filter(({ legend }) => several || legend)) {
    // A curve with dots of its own, for its steps or its time constant, needs no more.
    if (marks.some(({ role, style }) => style === mark.style && (role === 'steps' || role === 'tau'))) continue;
    const points = pixels(area, mark);
    const shown = points.filter(([x, y]) => inside(area, x, y));
    const place = badgePlace(shown, mark.style);
    if (place && place !== shown[0] && points.indexOf(place) < elapsed(canvas, mark))
      layer.add('path', { class: `dots badge ${mark.style}`, d: marker(mark.style, place, 0.3 * area.em) });
  }
}
