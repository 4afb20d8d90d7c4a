// Draws one of the engine's sketches: a title, some traces, and the ends of two axes.

import type { Bounds, Sketch, Trace } from '../net/protocol.gen.ts';
import { html, svg } from '../ui/dom.ts';
import { clamp, pretty } from '../ui/format.ts';

/** The traces' area. It is twice as wide as it is high, which the engine relies on for equal scales. */
const AREA = { left: 42, right: 166, top: 7, bottom: 69 };
const VIEW_BOX = '0 0 170 86';

function position(value: number, { min, max }: Bounds, from: number, to: number): string {
  return (from + (to - from) * clamp((value - min) / (max - min), 0, 1)).toFixed(1);
}

const across = (value: number, { x }: Sketch): string => position(value, x, AREA.left, AREA.right);
const up = (value: number, { y }: Sketch): string => position(value, y, AREA.bottom, AREA.top);

function drawTrace({ kind, x, y }: Trace, sketch: Sketch): SVGElement[] {
  const points = x.map((value, i) => `${across(value, sketch)} ${up(y[i] ?? 0, sketch)}`);
  if (kind === 'line') return [svg('path', { class: 'trace', d: `M${points.join('L')}` })];
  const dots = svg('path', { class: 'trace dots', d: points.map((point) => `M${point}h0`).join('') });
  if (kind === 'dots') return [dots];
  const foot = kind === 'stems' ? up(0, sketch) : AREA.bottom;
  return [svg('path', { class: 'trace', d: points.map((point) => `M${point}V${foot}`).join('') }), dots];
}

function drawAxes(sketch: Sketch): SVGElement[] {
  const { left, right, top, bottom } = AREA;
  const label = (x: number, y: number, anchor: string, text: string): SVGElement =>
    svg('text', { x, y, 'text-anchor': anchor }, text);
  const under = bottom + 14;
  // The upright axis stands clear of a stem at the first point.
  const upright = left - 6;
  return [
    svg('path', { class: 'axes', d: `M${upright} ${top}V${bottom}H${right}M${upright} ${up(0, sketch)}H${right}` }),
    label(upright - 3, top + 4, 'end', pretty(sketch.y.max, 2)),
    label(upright - 3, bottom, 'end', pretty(sketch.y.min, 2)),
    label(left, under, 'middle', pretty(sketch.x.min)),
    label((left + right) / 2 - 3, under, 'middle', sketch.x.label ?? ''),
    label(right + 2, under, 'end', pretty(sketch.x.max, 8)),
  ];
}

export function drawSketch(sketch: Sketch): HTMLElement {
  const description = `From ${pretty(sketch.y.min, 2)} to ${pretty(sketch.y.max, 2)}, against ${sketch.x.label}`;
  const traces = sketch.traces.flatMap((trace) => drawTrace(trace, sketch));
  const picture = svg(
    'svg',
    { viewBox: VIEW_BOX, role: 'img', 'aria-label': description },
    ...drawAxes(sketch),
    ...traces,
  );
  return html('div', { class: 'sketch' }, html('p', {}, sketch.title), picture);
}
