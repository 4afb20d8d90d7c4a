// A badge is a marker part of the way along a curve, by which the curve is known without its colour.

import type { LoadedMark } from '../net/message.ts';
import type { Mark } from '../net/protocol.gen.ts';
import { distance, inside, type Point } from '../ui/scale.ts';
import { type Drawing, pixelOf, pointsReached } from './drawing.ts';
import { isFilterStyle, marker, styleNumber } from './shapes.ts';

/** How far along its curve each style has its badge. The badges are early, where the curves still differ. */
const SHARES = [0.36, 0.47, 0.28, 0.55, 0.22, 0.63, 0.42, 0.7];
/** These lines are known by their dashes or their faintness. */
const ROLES_WITHOUT_BADGE = ['predicted', 'usual', 'pinned', 'faint', 'single', 'through'];

export function takesBadge({ kind, role = '', style }: Pick<Mark, 'kind' | 'role' | 'style'>): boolean {
  // A filter's mean is known from its runs by its thickness.
  const isFilterMean = role === 'mean' && isFilterStyle(style);
  return kind === 'line' && Boolean(style) && !ROLES_WITHOUT_BADGE.includes(role) && !isFilterMean;
}

/**
 * Returns which point of a curve has the badge, or −1. It goes by distance and not by time, since a path spends
 * most of its time at its end. PointAt returns undefined for a point that is out of sight.
 */
export function badgeIndex(count: number, pointAt: (i: number) => Point | undefined, style?: string): number {
  let first = 0;
  let last = count - 1;
  while (first < last && !pointAt(first)) first++;
  while (first < last && !pointAt(last)) last--;
  const start = pointAt(first);
  if (!start) return -1;
  const fromStart = (i: number): number => distance(start, pointAt(i) ?? start);
  const wanted = fromStart(last) * (SHARES[styleNumber(style)] ?? 0);
  for (let i = first + 1; i < last; i++) {
    if (fromStart(i) > wanted) return i;
  }
  return -1;
}

export function drawBadges(drawing: Drawing, marks: LoadedMark[]): void {
  const curves = marks.filter((mark) => (mark.name || mark.legend) && takesBadge(mark));
  const hasSeveralStyles = new Set(curves.map(({ style }) => style)).size > 1;
  // A curve with dots for its steps or its time constant already shows its marker.
  const dottedStyles = marks.filter(({ role }) => role === 'steps' || role === 'tau').map(({ style }) => style);
  for (const curve of curves) {
    if ((hasSeveralStyles || curve.legend) && !dottedStyles.includes(curve.style)) drawBadge(drawing, curve);
  }
}

function drawBadge({ layer, labels, area, now }: Drawing, curve: LoadedMark): void {
  const pointAt = (i: number): Point | undefined => {
    const point = pixelOf(area, curve, i);
    return inside(area, point) ? point : undefined;
  };
  const index = badgeIndex(curve.x.length, pointAt, curve.style);
  const point = pointAt(index);
  if (!point || index >= pointsReached(curve, now)) return;
  labels.avoid(point, 0.4 * area.em);
  layer.add('path', { class: `dots badge ${curve.style}`, d: marker(curve.style, point, 0.3 * area.em) });
}
