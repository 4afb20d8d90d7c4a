// A handle can be dragged. It is either a point, such as the start, or an upright edge, such as that of the window.

import type { LoadedMark } from '../net/message.ts';
import { type Area, inside, type Point } from '../ui/scale.ts';
import { classesOf, type Drawing, pixelOf } from './drawing.ts';
import { pathOf, px } from './path.ts';
import { circle } from './shapes.ts';

/** The radii that are seen, of a point and of an edge's knob, and the larger one that a finger can grab, in ems. */
const RADIUS = 0.5;
const KNOB_RADIUS = 0.8;
const GRIP_RADIUS = 1.4;

export function isEdge(handle: LoadedMark): boolean {
  return handle.y.length === 0;
}

/** Returns where a handle is drawn. That of an edge sits near the top. */
export function handlePoint(area: Area, handle: LoadedMark): Point {
  const [x, y] = pixelOf(area, handle, 0);
  return [x, isEdge(handle) ? area.top + 1.3 * area.em : y];
}

export function drawHandle(drawing: Drawing, handle: LoadedMark): void {
  const { layer, area, canDrag } = drawing;
  const { role } = handle;
  const point = handlePoint(area, handle);
  if (!inside(area, point, 1)) return;
  if (isEdge(handle)) drawEdgeHandle(drawing, handle, point);
  else drawPointHandle(drawing, handle, point);
  if (!canDrag(role)) return;
  layer.add('path', { class: classesOf(handle, 'grip'), d: circle(point, GRIP_RADIUS * area.em), 'data-handle': role });
}

function drawPointHandle({ layer, labels, area, canDrag }: Drawing, handle: LoadedMark, point: Point): void {
  const radius = RADIUS * area.em;
  if (canDrag(handle.role)) layer.add('path', { class: 'handle-glow', d: circle(point, 1.9 * radius) });
  layer.add('path', { class: classesOf(handle, 'handle'), d: circle(point, radius) });
  labels.avoid(point, radius);
  labels.beside(handle.text ?? '', classesOf(handle), point, 1.9 * radius);
}

/** Draws the edge, with a round knob on it whose two chevrons say that it slides from side to side. */
function drawEdgeHandle({ layer, labels, area, canDrag }: Drawing, handle: LoadedMark, point: Point): void {
  const [x, y] = point;
  const radius = KNOB_RADIUS * area.em;
  layer.add('path', { class: 'line window', d: `M${px(x)} ${area.top}V${area.bottom}` });
  if (canDrag(handle.role)) {
    const chevron = (side: number): Point[] => [
      [x + 0.24 * side * radius, y - 0.34 * radius],
      [x + 0.58 * side * radius, y],
      [x + 0.24 * side * radius, y + 0.34 * radius],
    ];
    const knob = circle(point, radius) + pathOf([chevron(-1), chevron(1).reverse()]);
    layer.add('path', { class: classesOf(handle, 'handle'), d: knob });
    labels.avoid(point, radius);
  }
  labels.level(handle.text ?? '', 'window', point, 1.4 * radius);
}
