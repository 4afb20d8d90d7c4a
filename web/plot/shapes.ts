// Small shapes, as SVG paths.

import type { Mark } from '../net/protocol.gen.ts';
import type { Point } from '../ui/scale.ts';
import { px } from './path.ts';

/** Each style has a marker as well as a colour, so that nothing depends on colour alone. Style 0 has a circle. */
// biome-ignore format: each outline reads best on one line
const OUTLINES: Record<number, Point[]> = {
  1: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]], // square
  2: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]], // diamond
  3: [[0, -1.3], [1.2, 0.9], [-1.2, 0.9]], // triangle, pointing up
  4: [[0, 1.3], [1.2, -0.9], [-1.2, -0.9]], // down
  5: [[-1.3, 0], [0.9, -1.2], [0.9, 1.2]], // left
  6: [[1.3, 0], [-0.9, -1.2], [-0.9, 1.2]], // right
  7: [[-1.1, -1.1], [1.1, -1.1], [-1.1, 1.1], [1.1, 1.1]], // hourglass
};

/** The angle between an arrow's shaft and each side of its head, in radians. */
const HEAD_ANGLE = 0.42;

/** Returns the number in a style such as "f2" or "s2". */
export function styleNumber(style: string | undefined): number {
  return Number(style?.slice(1) ?? 0);
}

export function isFilterStyle(style: string | undefined): boolean {
  return style?.startsWith('f') ?? false;
}

export function circle([x, y]: Point, radius: number): string {
  const r = px(radius);
  return `M${px(x - r)} ${px(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

export function marker(style: string | undefined, [x, y]: Point, radius: number): string {
  const outline = OUTLINES[styleNumber(style)];
  if (!outline) return circle([x, y], radius);
  const corners = outline.map(([dx, dy]) => `${px(x + dx * radius)} ${px(y + dy * radius)}`);
  return `M${corners.join('L')}Z`;
}

export function cross([x, y]: Point, radius: number): string {
  return `M${px(x - radius)} ${px(y)}h${px(2 * radius)}M${px(x)} ${px(y - radius)}v${px(2 * radius)}`;
}

export function saltire([x, y]: Point, radius: number): string {
  const side = px(2 * radius);
  return `M${px(x - radius)} ${px(y - radius)}l${side} ${side}m${-side} 0l${side} ${-side}`;
}

/** Returns the shape of a dot. That is its style's marker, unless its role has a shape of its own. */
export function dotShape({ role, style }: Pick<Mark, 'role' | 'style'>, point: Point, radius: number): string {
  if (role === 'optimum') return cross(point, radius);
  if (role === 'diverged' || role === 'poles') return saltire(point, radius);
  return marker(style, point, radius);
}

export function arrowhead(from: Point, tip: Point, size: number): string {
  const [x, y] = tip;
  const direction = Math.atan2(y - from[1], x - from[0]);
  const corner = (angle: number): string => `${px(x - size * Math.cos(angle))} ${px(y - size * Math.sin(angle))}`;
  return `M${px(x)} ${px(y)}L${corner(direction + HEAD_ANGLE)}L${corner(direction - HEAD_ANGLE)}Z`;
}

/** Returns the pattern in a cell of the stability map: a dot for bursts, a slant for divergence, a dash for no verdict. */
export function hatching(role: string, [left, bottom]: Point, [right, top]: Point): string {
  if (role === 'state2') return `M${px((left + right) / 2)} ${px((bottom + top) / 2)}h0.1`;
  if (role === 'state3') return `M${left} ${bottom}L${right} ${top}`;
  if (role === 'state4')
    return `M${px(0.8 * left + 0.2 * right)} ${px((bottom + top) / 2)}h${px(0.6 * (right - left))}`;
  return '';
}
