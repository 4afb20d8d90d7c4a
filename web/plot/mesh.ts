// Draws the surface of a three-dimensional chart, softly lit.

import type { Point } from '../ui/scale.ts';
import { BOX_HEIGHT, type BoxPoint, type Camera } from './camera.ts';
import { cssColour, rampOf } from './ramp.ts';

/** A face's place on the colour scale is this much its light, and the rest its height. */
const SHARE_OF_LIGHT = 0.6;
/** The underside is like glass, so that the inside of a bowl shows through its near wall. */
const UNDERSIDE_OPACITY = 0.42;

export interface BowlDrawing {
  context: CanvasRenderingContext2D;
  camera: Camera;
  em: number;
  lineUnit: number;
  /** Returns the value of a colour variable of base.css. */
  colour(name: string): string;
}

type Corners = [BoxPoint, BoxPoint, BoxPoint, BoxPoint];

/** Returns the path through some points. */
export function polyline(points: Point[]): Path2D {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  return path;
}

export function drawMesh(drawing: BowlDrawing, points: BoxPoint[], columns: number): void {
  const faces: Corners[] = [];
  for (let i = 0; i + columns + 1 < points.length; i++) {
    if (i % columns !== columns - 1)
      faces.push([i, i + 1, i + columns + 1, i + columns].map((k) => points[k]) as Corners);
  }
  drawShadow(drawing, faces);
  const farthestFirst = faces
    .map((corners) => ({ corners, depth: drawing.camera.depth(middleOf(corners)) }))
    .sort((a, b) => b.depth - a.depth);
  for (const { corners } of farthestFirst) drawFace(drawing, corners);
}

/** The shadow falls straight down, and so shows which weights the surface covers. */
function drawShadow({ context, camera, colour }: BowlDrawing, faces: Corners[]): void {
  const shadow = new Path2D();
  for (const corners of faces) shadow.addPath(polyline(corners.map(([a, b]) => camera.project([a, b, 0]))));
  context.fillStyle = colour('contour');
  context.globalAlpha = 0.13;
  context.fill(shadow);
  context.globalAlpha = 1;
}

function drawFace({ context, camera, lineUnit, colour }: BowlDrawing, corners: Corners): void {
  const pixels = corners.map((corner) => camera.project(corner));
  const normal = upwardNormal(corners);
  const isUnderside = camera.depth(normal) > 0;
  const light = camera.lightOn(isUnderside ? (normal.map((part) => -part) as BoxPoint) : normal);
  const height = middleOf(corners)[2] / BOX_HEIGHT;
  const face = polyline(pixels);
  face.closePath();
  context.fillStyle = cssColour(rampOf('height')(SHARE_OF_LIGHT * light + (1 - SHARE_OF_LIGHT) * height));
  context.globalAlpha = isUnderside ? UNDERSIDE_OPACITY : 1;
  context.fill(face);
  if (!isUnderside) {
    // An outline in the face's own colour closes the seams between faces.
    context.strokeStyle = context.fillStyle;
    context.lineWidth = 1;
    context.stroke(face);
  }
  // The lines along the rows are the rings of a bowl.
  context.globalAlpha = 0.55;
  context.strokeStyle = colour('contour');
  context.lineWidth = 0.06 * lineUnit;
  const rowLines = polyline(pixels.slice(0, 2));
  rowLines.addPath(polyline(pixels.slice(2)));
  context.stroke(rowLines);
  context.globalAlpha = 1;
}

function middleOf([p, q, r, s]: Corners): BoxPoint {
  const mean = (axis: 0 | 1 | 2): number => (p[axis] + q[axis] + r[axis] + s[axis]) / 4;
  return [mean(0), mean(1), mean(2)];
}

/** Returns the unit vector at right angles to both of a face's diagonals, on its upper side. */
function upwardNormal([p, q, r, s]: Corners): BoxPoint {
  const [ua, ub, uz] = [r[0] - p[0], r[1] - p[1], r[2] - p[2]];
  const [va, vb, vz] = [s[0] - q[0], s[1] - q[1], s[2] - q[2]];
  const cross: BoxPoint = [ub * vz - uz * vb, uz * va - ua * vz, ua * vb - ub * va];
  const signedLength = Math.hypot(...cross) * (cross[2] < 0 ? -1 : 1);
  return signedLength === 0 ? [0, 0, 1] : (cross.map((part) => part / signedLength) as BoxPoint);
}
