import { html } from '../dom.ts';
import { clamp } from '../format.ts';
import { at, type Figure } from '../message.ts';
import type { Axis } from '../protocol.gen.ts';
import { type Layer, px } from './layer.ts';
import type { Canvas } from './marks.ts';
import { type Area, Scale, tickLabel } from './scale.ts';

type Colour = [red: number, green: number, blue: number];

// Each ramp changes steadily in lightness, so it reads without colour vision.
const RAMPS: Record<string, Colour[]> = {
  amount: [
    [240, 249, 232],
    [186, 228, 188],
    [110, 196, 196],
    [48, 140, 190],
    [14, 68, 140],
  ],
  power: [
    [253, 252, 248],
    [247, 222, 160],
    [226, 140, 82],
    [150, 52, 98],
    [32, 16, 66],
  ],
  signed: [
    [178, 74, 10],
    [238, 184, 136],
    [252, 252, 250],
    [150, 190, 225],
    [44, 106, 176],
  ],
};
/** Not settled, bursts, diverges. The legend's swatches in marks.css match these. */
const STATES: Colour[] = [
  [226, 226, 222],
  [250, 205, 110],
  [216, 112, 100],
];

export function ramp(role: string, share: number): Colour {
  const stops = RAMPS[role] ?? [];
  const place = clamp(share, 0, 1) * (stops.length - 1);
  const [from, to] = [stops[Math.floor(place)] as Colour, stops[Math.ceil(place)] as Colour];
  return from.map((channel, i) => channel + (at(to, i) - channel) * (place % 1)) as Colour;
}

function picture(columns: number, rows: number, colourAt: (column: number, row: number) => Colour | undefined): string {
  const canvas = html('canvas', { width: columns, height: rows });
  const image = new ImageData(columns, rows);
  for (let i = 0; i < columns * rows; i++) {
    const colour = colourAt(i % columns, Math.floor(i / columns));
    if (colour) image.data.set([...colour, 255], 4 * i);
  }
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/** The pixels from the outer edge of the first cell to that of the last. */
function cellEdges(scale: Scale, centres: Float32Array): [number, number] {
  const [first, last] = [scale.to(at(centres, 0)), scale.to(at(centres, centres.length - 1))];
  const half = centres.length > 1 ? (last - first) / (2 * centres.length - 2) : scale.to(at(centres, 0) + 0.5) - first;
  return [first - half, last + half];
}

const pictures = new WeakMap<Figure, string>();

export function drawImage({ layer, area, z }: Canvas, mark: Figure): void {
  if (!z) return;
  const { role = '', x, y } = mark;
  const [[left, right], [start, end]] = [cellEdges(area.x, x), cellEdges(area.y, y)];
  const share = new Scale([z.min, z.max], [0, 1], z.log);
  const href =
    pictures.get(mark) ??
    picture(x.length, y.length, (column, row) => {
      const value = at(mark.z, (start > end ? y.length - 1 - row : row) * x.length + column);
      if (Number.isNaN(value)) return undefined;
      return role === 'states' ? STATES[value - 1] : ramp(role, share.to(Math.max(value, z.min)));
    });
  pictures.set(mark, href);
  const [top, width, height] = [Math.min(start, end), right - left, Math.abs(end - start)];
  const inset = [area.top - top, left + width - area.right, top + height - area.bottom, area.left - left].map(
    (cut) => `${px(Math.max(0, cut))}px`,
  );
  layer.add('image', {
    href,
    x: px(left),
    y: px(top),
    width: px(width),
    height: px(height),
    preserveAspectRatio: 'none',
    'clip-path': `inset(${inset.join(' ')})`,
  });
}

/** The width that a colour bar takes, in ems. */
export const COLOUR_BAR = 5.2;

const bars = new Map<string, string>();

export function drawColourBar(layer: Layer, { right, top, bottom, em }: Area, z: Axis, role: string): void {
  const href = bars.get(role) ?? picture(1, 64, (_, row) => ramp(role, 1 - row / 63));
  bars.set(role, href);
  layer.add('image', {
    href,
    x: px(right + 0.6 * em),
    y: top,
    width: px(0.7 * em),
    height: bottom - top,
    preserveAspectRatio: 'none',
  });
  const scale = new Scale([z.min, z.max], [bottom, top], z.log);
  for (const value of scale.ticks(2 * em)) {
    layer.add('text', { class: 'tick', x: px(right + 1.6 * em), y: px(scale.to(value) + 0.33 * em) }, tickLabel(value));
  }
  layer.add(
    'text',
    {
      class: 'axis-label',
      transform: `translate(${px(right + (COLOUR_BAR - 0.3) * em)} ${px((top + bottom) / 2)}) rotate(-90)`,
    },
    z.label,
  );
}
