// Draws marks that are a grid of cells, and the bar that explains their colours.

import { at, type LoadedMark, marksOf } from '../net/message.ts';
import type { Axis } from '../net/protocol.gen.ts';
import { html } from '../ui/dom.ts';
import { clamp } from '../ui/format.ts';
import { type Area, type Point, Scale, type Span, tickLabel } from '../ui/scale.ts';
import type { Drawing } from './drawing.ts';
import type { Layer } from './layer.ts';
import { COLOUR_BAR_MARGIN } from './layout.ts';
import { px } from './path.ts';
import { type Colour, type Ramp, rampOf } from './ramp.ts';
import { cellAt } from './reading.ts';
import { hatching } from './shapes.ts';

const COLOUR_BAR_ROWS = 64;

/** Making a bitmap is slow, so each is kept for as long as its mark and its colours. */
const markBitmaps = new WeakMap<LoadedMark, { ramp: Ramp; href: string }>();
const barBitmaps = new WeakMap<Ramp, string>();

export function drawImage(drawing: Drawing, mark: LoadedMark): void {
  if (mark.role === 'states') drawStates(drawing, mark);
  else if (drawing.chart.z) drawAmounts(drawing, drawing.chart.z, mark);
}

/** Returns a bitmap with one pixel for each cell, as a data URL. A cell with no colour is clear. */
function bitmap(columns: number, rows: number, colourAt: (column: number, row: number) => Colour | undefined): string {
  const image = new ImageData(columns, rows);
  for (let i = 0; i < columns * rows; i++) {
    const colour = colourAt(i % columns, Math.floor(i / columns));
    if (colour) image.data.set([...colour, 255], 4 * i);
  }
  const canvas = html('canvas', { width: columns, height: rows });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/** Returns the pixels from the outer edge of the first cell to that of the last. */
function outerEdges(scale: Scale, centres: Float32Array): Span {
  const first = scale.to(at(centres, 0));
  const last = scale.to(at(centres, centres.length - 1));
  const gaps = centres.length - 1;
  const halfCell = gaps > 0 ? (last - first) / (2 * gaps) : scale.to(at(centres, 0) + 0.5) - first;
  return [first - halfCell, last + halfCell];
}

/** Returns the pixel of each edge between cells, and of the outer ones, kept within the frame. */
function cellEdges(scale: Scale, centres: Float32Array): number[] {
  const [first, last] = outerEdges(scale, centres);
  const low = Math.min(...scale.pixels);
  const high = Math.max(...scale.pixels);
  const edge = (i: number): number => px(clamp(first + ((last - first) * i) / centres.length, low, high));
  return Array.from({ length: centres.length + 1 }, (_, i) => edge(i));
}

/** Draws cells that are in one of a few states. Each state has its own hatching as well as its colour. */
function drawStates({ layer, area }: Drawing, { x, y, z }: LoadedMark): void {
  const across = cellEdges(area.x, x);
  const up = cellEdges(area.y, y);
  const pathsByRole = new Map<string, { cells: string; hatches: string }>();
  for (const [i, state] of z.entries()) {
    const column = i % x.length;
    const row = Math.floor(i / x.length);
    const [left, right] = [at(across, column), at(across, column + 1)];
    const [bottom, top] = [at(up, row), at(up, row + 1)];
    if (Number.isNaN(state) || left === right || bottom === top) continue;
    const role = `state${state}`;
    const paths = pathsByRole.get(role) ?? { cells: '', hatches: '' };
    pathsByRole.set(role, paths);
    paths.cells += `M${left} ${bottom}H${right}V${top}H${left}Z`;
    if ((column + row) % 2 === 0) paths.hatches += hatching(role, [left, bottom], [right, top]);
  }
  for (const [role, { cells, hatches }] of pathsByRole) {
    layer.add('path', { class: `shade ${role}`, d: cells, 'shape-rendering': 'crispEdges' });
    layer.add('path', { class: `hatching ${role}`, d: hatches });
  }
}

/** Draws cells that are coloured by their value. */
function drawAmounts({ layer, area }: Drawing, z: Axis, mark: LoadedMark): void {
  const [left, right] = outerEdges(area.x, mark.x);
  const [firstRow, lastRow] = outerEdges(area.y, mark.y);
  const top = Math.min(firstRow, lastRow);
  const bottom = Math.max(firstRow, lastRow);
  const overhangs = [area.top - top, right - area.right, bottom - area.bottom, area.left - left];
  layer.add('image', {
    href: amountsBitmap(mark, z, firstRow > lastRow),
    x: px(left),
    y: px(top),
    width: px(right - left),
    height: px(bottom - top),
    preserveAspectRatio: 'none',
    'clip-path': `inset(${overhangs.map((overhang) => `${px(Math.max(0, overhang))}px`).join(' ')})`,
  });
}

function amountsBitmap(mark: LoadedMark, z: Axis, rowsGoUp: boolean): string {
  const ramp = rampOf(mark.role ?? '');
  const kept = markBitmaps.get(mark);
  if (kept?.ramp === ramp) return kept.href;
  const share = shareOfScale(z);
  const columns = mark.x.length;
  const rows = mark.y.length;
  const href = bitmap(columns, rows, (column, fromTop) => {
    const row = rowsGoUp ? rows - 1 - fromTop : fromTop;
    const value = at(mark.z, row * columns + column);
    return Number.isNaN(value) ? undefined : ramp(share.to(Math.max(value, z.min)));
  });
  markBitmaps.set(mark, { ramp, href });
  return href;
}

/** Says whether the chart's cell at a pixel is light or dark, so that text on it can be the opposite. */
export function groundUnder({ chart, area }: Drawing, pixel: Point): 'on-light' | 'on-dark' {
  const image = marksOf(chart).find(({ kind }) => kind === 'image');
  if (!image || !chart.z) return 'on-light';
  const { column, row } = cellAt(image, area, pixel);
  const share = shareOfScale(chart.z).to(at(image.z, row * image.x.length + column));
  const [red, green, blue] = rampOf(image.role ?? '')(share).map((channel) => (channel / 255) ** 2.2) as Colour;
  // At this luminance, black and white have the same contrast.
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? 'on-light' : 'on-dark';
}

function shareOfScale(z: Axis): Scale {
  return new Scale([z.min, z.max], [0, 1], z.log);
}

export function drawColourBar(layer: Layer, { right, top, bottom, em }: Area, z: Axis, role: string): void {
  const ramp = rampOf(role);
  const href = barBitmaps.get(ramp) ?? bitmap(1, COLOUR_BAR_ROWS, (_, row) => ramp(1 - row / (COLOUR_BAR_ROWS - 1)));
  barBitmaps.set(ramp, href);
  const height = bottom - top;
  layer.add('image', {
    href,
    x: px(right + 0.6 * em),
    y: top,
    width: px(0.7 * em),
    height,
    preserveAspectRatio: 'none',
  });
  const scale = new Scale([z.min, z.max], [bottom, top], z.log);
  for (const value of scale.ticks(Math.max(2 * em, height / 10))) {
    layer.add('text', { class: 'tick', x: px(right + 1.6 * em), y: px(scale.to(value) + 0.33 * em) }, tickLabel(value));
  }
  const transform = `translate(${px(right + (COLOUR_BAR_MARGIN - 0.3) * em)} ${px((top + bottom) / 2)}) rotate(-90)`;
  layer.add('text', { class: 'axis-label', transform }, z.label);
}
