// Decides where a chart's frame goes, and the scales within it.

import type { Axis } from '../net/protocol.gen.ts';
import { type Area, Scale, type Span, tickLabel } from '../ui/scale.ts';
import type { ChartWithAxes } from './content.ts';
import { halfWidthOf } from './labels.ts';

/** The margin that a colour bar takes, in ems. */
export const COLOUR_BAR_MARGIN = 5.2;
/** The left margin has room for ticks of this many characters. */
const USUAL_TICK_LENGTH = 4;
const STACKED_TICK_LENGTH = 5;
/** The width of a digit, in ems. */
export const DIGIT_WIDTH = 0.58;

/** The values that a chart shows along each axis. */
export interface Ranges {
  x: Span;
  y: Span;
}

/** The room that a chart has, in pixels. */
export interface Room {
  width: number;
  height: number;
  em: number;
  stacked: boolean;
  labelsAcross: boolean;
}

type Borders = Omit<Area, 'x' | 'y'>;

export function lengthOf([low, high]: Span): number {
  return Math.abs(high - low);
}

/** A value on an axis, with what is written there. */
export interface Tick {
  value: number;
  text: string;
}

/** Returns ticks that are at least about gap pixels apart. An axis with names has ticks only where it has a name. */
function ticksOf(scale: Scale, gap: number, { whole, names }: Axis): Tick[] {
  return scale.ticks(gap, whole).flatMap((value) => {
    const text = names ? names[value] : tickLabel(value);
    return text === undefined ? [] : [{ value, text }];
  });
}

/** Keeps every second or third tick, and so on, if the labels would otherwise be nearer than so many pixels. */
function uncrowded(ticks: Tick[], scale: Scale, leastGap: number): Tick[] {
  const pixels = ticks.map(({ value }) => scale.to(value));
  const gaps = pixels.slice(1).map((pixel, i) => Math.abs(pixel - (pixels[i] as number)));
  const stride = Math.max(1, Math.ceil(leastGap / Math.min(...gaps)));
  return ticks.filter((_, i) => i % stride === 0);
}

export function ticksUp({ y, em, top, bottom }: Area, axis: Axis): Tick[] {
  const ticks = ticksOf(y, Math.max(1.9 * em, (bottom - top) / 10), axis);
  return uncrowded(ticks, y, 0.9 * em);
}

export function ticksAcross({ x, em }: Area, axis: Axis): Tick[] {
  const roomy = ticksOf(x, 5 * em, axis);
  // Two ticks leave much of a narrow axis without a number.
  const ticks = roomy.length > 2 ? roomy : ticksOf(x, 2.5 * em, axis);
  const widest = Math.max(...ticks.map(({ text }) => 2 * halfWidthOf(text, em)));
  return uncrowded(ticks, x, widest + 0.3 * em);
}

export function longestOf(ticks: Tick[]): number {
  return Math.max(0, ...ticks.map(({ text }) => text.length));
}

export function layOut(chart: ChartWithAxes, room: Room, ranges: Ranges): Area {
  const borders = bordersOf(chart, room);
  const area = withScales(chart, borders, ranges);
  // Long numbers need a wider margin. Stacked charts all have the same one, so that they line up.
  const longest = room.stacked ? STACKED_TICK_LENGTH : longestOf(ticksUp(area, chart.y));
  if (longest <= USUAL_TICK_LENGTH) return area;
  const left = borders.left + Math.round(DIGIT_WIDTH * room.em * (longest - USUAL_TICK_LENGTH));
  return withScales(chart, { ...borders, left }, ranges);
}

function bordersOf(chart: ChartWithAxes, { width, height, em, labelsAcross }: Room): Borders {
  const left = Math.round(4.1 * em);
  const right = Math.round(width - (chart.z ? COLOUR_BAR_MARGIN : 1.2) * em);
  const top = Math.round((chart.title ? 1.75 : 0.45) * em);
  const bottom = Math.round(height - (labelsAcross ? 2.65 : 0.35) * em);
  // A grid of cells gets equal scales by narrowing its frame.
  const isSquare = chart.equal && chart.z;
  return { em, left, right: isSquare ? Math.min(right, left + bottom - top) : right, top, bottom };
}

function withScales(chart: ChartWithAxes, borders: Borders, ranges: Ranges): Area {
  const { left, right, top, bottom } = borders;
  const { x, y } = chart.equal && !chart.z ? equalised(ranges, right - left, bottom - top) : ranges;
  return { ...borders, x: new Scale(x, [left, right], chart.x.log), y: new Scale(y, [bottom, top], chart.y.log) };
}

/** Widens one range about its middle, so that a unit is as long across as it is up. */
function equalised({ x, y }: Ranges, width: number, height: number): Ranges {
  const perPixel = Math.max(lengthOf(x) / width, lengthOf(y) / height);
  const widened = ([low, high]: Span, pixels: number): Span => [
    (low + high - perPixel * pixels) / 2,
    (low + high + perPixel * pixels) / 2,
  ];
  return { x: widened(x, width), y: widened(y, height) };
}
