// Draws a mark by its kind. Lines, handles and images have files of their own.

import type { LoadedMark } from '../net/message.ts';
import { clipLine } from '../ui/clip.ts';
import { clamp } from '../ui/format.ts';
import { type Area, distance, inside, type Point } from '../ui/scale.ts';
import { classesOf, type Drawing, pixelOf, pixelsOf, pointsReached } from './drawing.ts';
import { drawHandle } from './handle.ts';
import { drawImage, groundUnder } from './image.ts';
import { drawLine } from './line.ts';
import { pathOf, px } from './path.ts';
import { arrowhead, dots } from './shapes.ts';

const DRAW_BY_KIND: Record<string, (drawing: Drawing, mark: LoadedMark) => void> = {
  line: drawLine,
  dots: drawDots,
  stems: drawStems,
  bars: drawBars,
  band: drawBand,
  arrow: drawArrow,
  level: drawLevel,
  edge: drawEdge,
  shade: drawShade,
  handle: drawHandle,
  image: drawImage,
};

/** The radius of a dot, in ems. */
const USUAL_RADIUS = 0.3;
const SMALL_RADIUS = 0.16;
const RADIUS_BY_ROLE: Record<string, number> = {
  steps: 0.24,
  cloud: SMALL_RADIUS,
  now: 0.4,
  here: 0.45,
  plant: 0.22,
  guess: 0.42,
  answer: 0.42,
  optimum: 0.55,
  diverged: 0.36,
  loaded: 0.62,
};
/** A dot grows by this much for each one that lies exactly over it. */
const COVERED_GROWTH = 0.14;
/** More dots than this are drawn small. */
const MANY_DOTS = 40;

export function drawMark(drawing: Drawing, mark: LoadedMark): void {
  DRAW_BY_KIND[mark.kind]?.(drawing, mark);
}

const clampAcross = (area: Area, x: number): number => clamp(x, area.left, area.right);
const clampUp = (area: Area, y: number): number => clamp(y, area.top, area.bottom);

/** Returns the pixels from one whole number to the next, across the chart. */
const unitWidth = (area: Area): number => Math.abs(area.x.to(1) - area.x.to(0));

function radiusOf({ role = '', style }: LoadedMark, count: number): number {
  // A root of the plant has no colour, and surrounds that of a filter which has found it.
  if (role === 'zeros' || role === 'poles') return style ? 0.32 : 0.46;
  return RADIUS_BY_ROLE[role] ?? (count > MANY_DOTS ? SMALL_RADIUS : USUAL_RADIUS);
}

function drawDots(drawing: Drawing, mark: LoadedMark): void {
  const { layer, labels, area, now, covered = 0 } = drawing;
  const { role = '', name, text } = mark;
  const points = pixelsOf(area, mark)
    .slice(0, pointsReached(mark, now))
    .filter((point) => inside(area, point, 1));
  const [first] = points;
  // An entry of a matrix is its text alone.
  if (role === 'entry') {
    if (text && first) labels.centred(text, `matrix-entry ${groundUnder(drawing, first)}`, first);
    return;
  }
  const radius = area.em * (radiusOf(mark, points.length) + COVERED_GROWTH * covered);
  const d = dots(mark, points, radius);
  if (role === 'optimum') layer.add('path', { class: 'halo', d });
  layer.add('path', { class: classesOf(mark, 'dots'), d, 'data-name': name });
  labels.avoidDots(points, radius);
  if (text && first) labels.beside(text, classesOf(mark), first, 0.55 * area.em);
}

/** A stem that is too long for the frame ends in an arrow. */
function drawStems({ layer, labels, area }: Drawing, mark: LoadedMark): void {
  const radius = Math.min(area.em * (RADIUS_BY_ROLE[mark.role ?? ''] ?? USUAL_RADIUS), 0.24 * unitWidth(area));
  const zero = clampUp(area, area.y.to(0));
  const stems: Point[][] = [];
  const heads: Point[] = [];
  let arrows = '';
  for (const [x, y] of pixelsOf(area, mark)) {
    if (x < area.left || x > area.right || !Number.isFinite(y)) continue;
    const foot: Point = [x, zero];
    const end: Point = [x, clampUp(area, y)];
    stems.push([foot, end]);
    if (end[1] === y) heads.push(end);
    else arrows += arrowhead(foot, end, 0.8 * area.em);
  }
  labels.avoidLine(stems);
  layer.add('path', { class: classesOf(mark, 'stems'), d: pathOf(stems) });
  layer.add('path', { class: classesOf(mark, 'dots'), d: dots(mark, heads, radius) + arrows, 'data-name': mark.name });
}

function drawBars({ layer, area }: Drawing, mark: LoadedMark): void {
  const halfWidth = Math.min(3.5 * area.em, 0.36 * unitWidth(area));
  const zero = px(clampUp(area, area.y.to(0)));
  const outlines = pixelsOf(area, mark).map(([x, y]) => {
    const left = px(clampAcross(area, x - halfWidth));
    const right = px(clampAcross(area, x + halfWidth));
    return `M${left} ${zero}V${px(clampUp(area, y))}H${right}V${zero}`;
  });
  layer.add('path', { class: classesOf(mark, 'bars'), d: outlines.join(''), 'data-name': mark.name });
}

function drawBand({ layer, area }: Drawing, mark: LoadedMark): void {
  const border = (heights: Float32Array): Point[] =>
    pixelsOf(area, { ...mark, y: heights })
      .filter(([, y]) => !Number.isNaN(y))
      .map(([x, y]) => [clampAcross(area, x), clampUp(area, y)]);
  const outline = [...border(mark.y), ...border(mark.z).reverse()];
  layer.add('path', { class: classesOf(mark, 'band'), d: pathOf([outline]) });
}

function drawArrow({ layer, area }: Drawing, mark: LoadedMark): void {
  const [from, to] = clipLine(area, pixelsOf(area, mark))[0] ?? [];
  if (!from || !to) return;
  const headSize = Math.min(area.em, distance(from, to));
  layer.add('path', { class: classesOf(mark, 'line'), d: pathOf([[from, to]]) });
  layer.add('path', { class: classesOf(mark, 'arrowhead'), d: arrowhead(from, to, headSize) });
}

function drawLevel(drawing: Drawing, mark: LoadedMark): void {
  const { area } = drawing;
  const [, y] = pixelOf(area, mark, 0);
  drawRule(drawing, mark, [area.left, y], [area.right, y]);
}

function drawEdge(drawing: Drawing, mark: LoadedMark): void {
  const { area } = drawing;
  const [x] = pixelOf(area, mark, 0);
  drawRule(drawing, mark, [x, area.top], [x, area.bottom]);
}

function drawRule({ layer, labels, area }: Drawing, mark: LoadedMark, from: Point, to: Point): void {
  const pieces = clipLine(area, [from, to]);
  layer.add('path', { class: classesOf(mark, 'line'), d: pathOf(pieces) });
  labels.avoidLine(pieces);
  if (mark.text && pieces.length > 0) labels.atEnd(mark.text, classesOf(mark), pieces);
}

function drawShade({ layer, area }: Drawing, mark: LoadedMark): void {
  // A shade with no ends is only an entry for the legend.
  if (mark.x.length < 2) return;
  const [left, right] = Array.from(mark.x, (x) => px(clampAcross(area, area.x.to(x))));
  layer.add('path', { class: classesOf(mark, 'shade'), d: `M${left} ${area.top}H${right}V${area.bottom}H${left}Z` });
}
