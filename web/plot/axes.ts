// Draws a chart's frame, grid, ticks and titles.

import type { Area, Scale } from '../ui/scale.ts';
import type { ChartWithAxes } from './content.ts';
import { halfWidthOf, type Labels } from './labels.ts';
import type { Layer } from './layer.ts';
import { DIGIT_WIDTH, longestOf, type Tick, ticksAcross, ticksUp } from './layout.ts';
import { px } from './path.ts';

interface PlacedTick extends Tick {
  pixel: number;
}

export interface AxesOptions {
  grid: boolean;
  /** This is false for a chart that shares the horizontal axis of the one below it. */
  labelsAcross: boolean;
}

/** A line that is one pixel wide is sharp only in the middle of a pixel. */
const sharp = (pixel: number): number => Math.round(pixel) + 0.5;

function placed(ticks: Tick[], scale: Scale): PlacedTick[] {
  return ticks.map((tick) => ({ ...tick, pixel: sharp(scale.to(tick.value)) }));
}

const uprights = (ticks: PlacedTick[], from: number, to: number): string =>
  ticks.map(({ pixel }) => `M${pixel} ${from}V${to}`).join('');
const levels = (ticks: PlacedTick[], from: number, to: number): string =>
  ticks.map(({ pixel }) => `M${from} ${pixel}H${to}`).join('');

export function drawAxes(layer: Layer, labels: Labels, area: Area, chart: ChartWithAxes, options: AxesOptions): void {
  const { left, right, top, bottom, em } = area;
  const across = placed(ticksAcross(area, chart.x), area.x);
  const up = placed(ticksUp(area, chart.y), area.y);

  const grid = options.grid ? uprights(across, top, bottom) + levels(up, left, right) : '';
  layer.add('path', { class: 'grid', d: grid });
  const frame = `M${sharp(left)} ${sharp(top)}H${sharp(right)}V${sharp(bottom)}H${sharp(left)}Z`;
  const tickLines = uprights(across, bottom, px(bottom + 0.33 * em)) + levels(up, px(left - 0.25 * em), left);
  layer.add('path', { class: 'frame', d: frame + tickLines });

  labelUp(layer, labels, area, chart.y.label, up, options.labelsAcross ? 2.5 * em : 0);
  if (options.labelsAcross) labelAcross(layer, area, chart.x.label, across);
  if (chart.title)
    layer.add('text', { class: 'axis-label title', x: px((left + right) / 2), y: px(top - 0.4 * em) }, chart.title);
}

function labelUp(
  layer: Layer,
  labels: Labels,
  area: Area,
  label: string,
  ticks: PlacedTick[],
  roomBelow: number,
): void {
  const { left, right, top, bottom, em } = area;
  // A long label may reach below the frame, but not above the chart. One that still does not fit is written level,
  // in the top corner.
  const halfLength = halfWidthOf(label, em);
  const roomBesideTicks = left - (0.5 + DIGIT_WIDTH * longestOf(ticks)) * em;
  if (2 * halfLength < bottom + roomBelow && roomBesideTicks > em) {
    const middle = Math.max((top + bottom) / 2, halfLength);
    const transform = `translate(${px(0.95 * em)} ${px(middle)}) rotate(-90)`;
    layer.add('text', { class: 'axis-label', transform }, label);
  } else {
    labels.atEnd(label, '', [[[right, top]]]);
  }
  for (const { text, pixel } of ticks) {
    layer.add('text', { class: 'tick up', x: px(left - 0.5 * em), y: px(pixel + 0.33 * em) }, text);
  }
}

function labelAcross(layer: Layer, { left, right, bottom, em }: Area, label: string, ticks: PlacedTick[]): void {
  // A label that is wider than the frame takes room from the left margin.
  const middle = Math.min((left + right) / 2, right + em - halfWidthOf(label, em));
  layer.add('text', { class: 'axis-label', x: px(middle), y: px(bottom + 2.3 * em) }, label);
  for (const { text, pixel } of ticks) {
    layer.add('text', { class: 'tick across', x: pixel, y: px(bottom + 1.2 * em) }, text);
  }
}
