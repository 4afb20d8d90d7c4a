// Scales between values and pixels, and the frame of a chart that a pair of them spans.

import { clamp, pretty } from './format.ts';

export type Point = [x: number, y: number];
export type Span = [low: number, high: number];

/** Ticks are one of these times a power of ten apart. */
const TICK_STEPS = [1, 2, 5, 10];
const MOST_TICKS = 50;
/** Rounding must not drop a tick that lies at the very end of an axis. */
const TOLERANCE = 1e-9;

/** Maps values to pixels, linearly or by their logarithm. */
export class Scale {
  readonly domain: Span;
  readonly pixels: Span;
  readonly log: boolean;
  private readonly origin: number;
  private readonly slope: number;

  constructor(domain: Span, pixels: Span, log = false) {
    this.domain = domain;
    this.pixels = pixels;
    this.log = log;
    this.origin = this.linearised(domain[0]);
    this.slope = (pixels[1] - pixels[0]) / (this.linearised(domain[1]) - this.origin);
  }

  /** Returns the pixel of a value. */
  to(value: number): number {
    return this.pixels[0] + (this.linearised(value) - this.origin) * this.slope;
  }

  /** Returns the value at a pixel. */
  from(pixel: number): number {
    const linear = this.origin + (pixel - this.pixels[0]) / this.slope;
    return this.log ? 10 ** linear : linear;
  }

  /** Returns the domain that results from moving the pixel at each end. */
  moved(move: (pixel: number) => number): Span {
    return [this.from(move(this.pixels[0])), this.from(move(this.pixels[1]))];
  }

  /** Returns round values that are at least about gap pixels apart. */
  ticks(gap: number, whole = false): number[] {
    const low = Math.min(...this.domain);
    const high = Math.max(...this.domain);
    if (high === low || !Number.isFinite(high - low)) return [];
    const most = Math.max(2, Math.abs(this.pixels[1] - this.pixels[0]) / gap);
    // Less than about a decade has too few powers of ten.
    return this.log && high > 8 * low ? decadeTicks(low, high, most) : evenTicks(low, high, most, whole);
  }

  private linearised(value: number): number {
    return this.log ? Math.log10(value) : value;
  }
}

function decadeTicks(low: number, high: number, most: number): number[] {
  const decades = Math.log10(high / low);
  const mantissas = most > 2.5 * decades ? [1, 3] : [1];
  const decadesApart = Math.max(1, Math.round(decades / most));
  return multiples(Math.floor(Math.log10(low)), Math.log10(high), decadesApart)
    .flatMap((exponent) => mantissas.map((mantissa) => mantissa * 10 ** exponent))
    .filter((value) => value >= low && value <= high * (1 + TOLERANCE));
}

function evenTicks(low: number, high: number, most: number, whole: boolean): number[] {
  const leastStep = (high - low) / most;
  const unit = 10 ** Math.floor(Math.log10(leastStep));
  let ticks: number[] = [];
  for (const step of TICK_STEPS.map((mantissa) => mantissa * unit)) {
    const wider = multiples(low, high, whole ? Math.max(1, step) : step);
    // One tick alone gives no scale, so crowded ticks are better.
    if (wider.length < 2 && ticks.length > 0) break;
    ticks = wider;
    if (step >= leastStep) break;
  }
  return ticks;
}

/** Returns the multiples of step from low to high. */
function multiples(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step - TOLERANCE);
  const last = Math.floor(high / step + TOLERANCE);
  return Array.from({ length: clamp(last - first + 1, 0, MOST_TICKS) }, (_, i) => (first + i) * step);
}

/** Writes a tick's value, with "k" for the thousands of a long number. */
export function tickLabel(value: number): string {
  const size = Math.abs(value);
  const inThousands = size >= 1e5 && size < 1e9 && value % 1000 === 0;
  return inThousands ? `${pretty(value / 1000)}k` : pretty(value, 10);
}

/** The inside of a chart's frame, in pixels, with its scales. */
export interface Area {
  x: Scale;
  y: Scale;
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** The size of the chart's text. */
  em: number;
}

/** Reports whether a pixel is within the frame, or no more than slack pixels outside it. */
export function inside({ left, right, top, bottom }: Area, point: Point, slack = 0): boolean {
  const x = point[0];
  const y = point[1];
  return x >= left - slack && x <= right + slack && y >= top - slack && y <= bottom + slack;
}

/** Returns the values at a pixel, or at the nearest one within the frame. */
export function valuesAt(area: Area, [x, y]: Point): Point {
  return [area.x.from(clamp(x, area.left, area.right)), area.y.from(clamp(y, area.top, area.bottom))];
}

export function centreOf({ left, right, top, bottom }: Area): Point {
  return [(left + right) / 2, (top + bottom) / 2];
}

export function distance(a: Point, b: Point): number {
  // Math.hypot is several times slower, and this is called for every point of a curve.
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
}
