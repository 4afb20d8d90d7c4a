// Draws a three-dimensional chart on a canvas.

import { at, type LoadedMark } from '../net/message.ts';
import type { Axis } from '../net/protocol.gen.ts';
import { distance, type Point, Scale, tickLabel } from '../ui/scale.ts';
import { badgeIndex } from './badges.ts';
import { BOX_HEIGHT, type BoxPoint } from './camera.ts';
import { pointsReached } from './drawing.ts';
import { type BowlDrawing, drawMesh, polyline } from './mesh.ts';
import { arrowhead, dotShape, marker } from './shapes.ts';

/** A path is cut off once it is this many times the size of the box from its middle. */
const PATH_REACH = 1.3;
// biome-ignore format: a list of points reads best on one line
const BASE_CORNERS: BoxPoint[] = [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]];

export type Axes = Record<'x' | 'y' | 'z', Axis>;
type Scales = Record<keyof Axes, Scale>;

/** Draws the box and the surface. */
export function drawGround(drawing: BowlDrawing, axes: Axes, meshes: LoadedMark[]): void {
  const scales = boxScales(axes);
  drawBox(drawing, axes, scales);
  for (const mesh of meshes) drawMesh(drawing, boxPoints(scales, mesh, undefined), mesh.columns ?? 1);
}

/** Draws the paths and the dots that lie on the surface. */
export function drawPaths(drawing: BowlDrawing, axes: Axes, marks: LoadedMark[], now: number | undefined): void {
  const scales = boxScales(axes);
  for (const mark of marks) drawOnSurface(drawing, mark, boxPoints(scales, mark, now));
}

function boxPoints({ x, y, z }: Scales, mark: LoadedMark, now: number | undefined): BoxPoint[] {
  const inBox = (i: number): BoxPoint => [x.to(at(mark.x, i)), y.to(at(mark.y, i)), z.to(at(mark.z, i))];
  return Array.from({ length: pointsReached(mark, now) }, (_, i) => inBox(i));
}

/** The two weights share one scale, so the bowl keeps its shape. */
function boxScales({ x, y, z }: Axes): Scales {
  const half = Math.max(x.max - x.min, y.max - y.min) / 2;
  const along = ({ min, max }: Axis): Scale => new Scale([(min + max) / 2 - half, (min + max) / 2 + half], [-1, 1]);
  return { x: along(x), y: along(y), z: new Scale([z.min, z.max], [0, BOX_HEIGHT]) };
}

/** Draws the base, with each weight labelled along its nearer edge, and the height up the leftmost corner. */
function drawBox({ context, camera, em, lineUnit, colour }: BowlDrawing, axes: Axes, scales: Scales): void {
  const [a, b] = BASE_CORNERS.toSorted((p, q) => camera.project(p)[0] - camera.project(q)[0])[0] as BoxPoint;
  context.lineWidth = 0.085 * lineUnit;
  context.strokeStyle = colour('frame');
  const base = polyline(BASE_CORNERS.map((corner) => camera.project(corner)));
  base.closePath();
  context.fillStyle = colour('wash');
  context.fill(base);
  context.stroke(base);
  context.fillStyle = colour('soft');
  context.stroke(polyline([camera.project([a, b, 0]), camera.project([a, b, BOX_HEIGHT])]));

  // Each of these returns the place for a text at t along an axis, and some lines of text away from it.
  const nearA = camera.depth([-1, 0, 0]) < camera.depth([1, 0, 0]) ? -1 : 1;
  const nearB = camera.depth([0, -1, 0]) < camera.depth([0, 1, 0]) ? -1 : 1;
  const outside = (lines: number): number => 1 + (lines * 1.3 * em) / camera.zoom;
  const besideX = (t: number, lines: number): Point => camera.project([t, nearB * outside(lines), 0]);
  const besideY = (t: number, lines: number): Point => camera.project([nearA * outside(lines), t, 0]);
  const besideZ = (t: number, lines: number): Point => {
    const [x, y] = camera.project([a, b, t]);
    return [x - lines * 1.25 * em, y];
  };
  const label = (name: keyof Axes, ticks: number[], middle: number, beside: typeof besideX): void => {
    for (const value of ticks) context.fillText(tickLabel(value), ...beside(scales[name].to(value), 1));
    const [withoutRemark = ''] = axes[name].label.split(' (');
    context.fillText(withoutRemark, ...beside(middle, 2.7));
  };
  label('x', scales.x.ticks(0.42), 0, besideX);
  label('y', scales.y.ticks(0.42), 0, besideY);
  // A tick near the floor would run into those of the weights.
  const heights = scales.z.ticks(0.3).filter((value) => scales.z.to(value) > 0.1);
  label('z', heights, BOX_HEIGHT / 2, besideZ);
}

function isNearBox([a, b, up]: BoxPoint): boolean {
  return Math.abs(a) <= PATH_REACH && Math.abs(b) <= PATH_REACH && up <= PATH_REACH * BOX_HEIGHT;
}

/** Draws a path or some dots, as far as they stay near the box. */
function drawOnSurface(drawing: BowlDrawing, mark: LoadedMark, points: BoxPoint[]): void {
  const { context, camera, em, lineUnit, colour } = drawing;
  const exit = points.findIndex((point) => !isNearBox(point));
  const pixels = (exit < 0 ? points : points.slice(0, exit)).map((point) => camera.project(point));
  context.lineWidth = (mark.role === 'measured' ? 0.105 : 0.17) * lineUnit;
  context.strokeStyle = colour(mark.style ?? 'ink');
  context.fillStyle = context.strokeStyle;
  if (mark.kind === 'line') {
    const beyond = points[exit];
    drawPath(drawing, mark, pixels, beyond && camera.project(beyond));
    return;
  }
  const radius = (mark.role === 'now' ? 0.55 : 0.24) * em;
  for (const pixel of pixels) {
    if (mark.role === 'optimum') context.stroke(new Path2D(dotShape(mark, pixel, 0.5 * em)));
    else context.fill(new Path2D(marker(mark.style, pixel, radius)));
  }
}

/** A path that goes on beyond the box ends in a short arrow towards its next point. */
function drawPath({ context, em }: BowlDrawing, mark: LoadedMark, pixels: Point[], beyond: Point | undefined): void {
  const last = pixels.at(-1);
  if (last && beyond && !Number.isNaN(beyond[1])) {
    const share = Math.min(1, (3 * em) / distance(last, beyond));
    const tip: Point = [last[0] + share * (beyond[0] - last[0]), last[1] + share * (beyond[1] - last[1])];
    pixels.push(tip);
    context.fill(new Path2D(arrowhead(last, tip, em)));
  }
  context.stroke(polyline(pixels));
  // An exact path has dots for its steps, which already show its marker.
  const badge = pixels[badgeIndex(pixels.length, (i) => pixels[i], mark.style)];
  if (badge && mark.role !== 'exact') context.fill(new Path2D(marker(mark.style, badge, 0.36 * em)));
}
