// Small shapes, as SVG paths.

import type { Mark } from '../net/protocol.gen.ts';
import type { Point } from '../ui/scale.ts';
import { pathOf, px } from './path.ts';

/** Each style has a marker as well as a colour, so that nothing depends on colour alone. Style 0 has a circle. */
// biome-ignore format: each outline reads best on one line
const CORNERS: Record<number, Point[]> = {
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

/** A shape about the origin, as a path whose every step is relative, so that one text serves wherever it is put. */
type Outline = string;

function circleOutline(radius: number): Outline {
  const r = px(radius);
  return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

function markerOutline(style: string | undefined, radius: number): Outline {
  const corners = CORNERS[styleNumber(style)];
  if (!corners) return circleOutline(radius);
  const steps = corners.map(([x, y], i) => {
    const [fromX, fromY] = corners[i - 1] ?? [0, 0];
    return `${px(px(x * radius) - px(fromX * radius))} ${px(px(y * radius) - px(fromY * radius))}`;
  });
  return `m${steps.join('l')}z`;
}

/** A dot is its style's marker, unless its role has a shape of its own. */
function dotOutline({ role, style }: Pick<Mark, 'role' | 'style'>, radius: number): Outline {
  const r = px(radius);
  if (role === 'optimum') return `m${-r} 0h${2 * r}m${-r} ${-r}v${2 * r}`;
  if (role === 'diverged' || role === 'poles') return `m${-r} ${-r}l${2 * r} ${2 * r}m${-2 * r} 0l${2 * r} ${-2 * r}`;
  return markerOutline(style, radius);
}

export function circle(centre: Point, radius: number): string {
  return stamps([centre], circleOutline(radius));
}

export function marker(style: string | undefined, centre: Point, radius: number): string {
  return stamps([centre], markerOutline(style, radius));
}

export function dotShape(look: Pick<Mark, 'role' | 'style'>, centre: Point, radius: number): string {
  return dots(look, [centre], radius);
}

export function dots(look: Pick<Mark, 'role' | 'style'>, centres: Point[], radius: number): string {
  return stamps(centres, dotOutline(look, radius));
}

function stamps(centres: Point[], outline: Outline): string {
  return pathOf(
    centres.map((centre) => [centre]),
    outline,
  );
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
