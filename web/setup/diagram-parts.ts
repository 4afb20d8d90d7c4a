// The parts from which block diagrams are drawn. A drawing is 270 × 104. The desired signal runs along y = 26, and the
// filter's input and output along y = 70.

import { svg } from '../ui/dom.ts';
import { FILTERS } from './blocks.ts';

export type Drawing = SVGElement[];

/** Draws an arrow through some points, written as in SVG: "x,y x,y". */
export function arrow(points: string, style = 'wire'): Drawing {
  const [fromX = 0, fromY = 0, x = 0, y = 0] = points.split(/[ ,]/).slice(-4).map(Number);
  const degrees = (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI;
  const transform = `translate(${x} ${y}) rotate(${degrees})`;
  return [
    svg('polyline', { class: style, points }),
    svg('path', { class: `head ${style}`, d: 'M0 0l-6 -2.6v5.2z', transform }),
  ];
}

export const text = (x: number, y: number, words: string): SVGElement => svg('text', { x, y }, words);
export const smallText = (x: number, y: number, words: string): SVGElement =>
  svg('text', { x, y, class: 'small' }, words);
export const symbol = (x: number, y: number, letter: string): SVGElement =>
  svg('text', { x, y, class: 'symbol' }, letter);

/** Draws a labelled box, whose left side is centred on (x, y). */
export function box(x: number, y: number, width: number, words: string, style = 'box'): Drawing {
  return [svg('rect', { class: style, x, y: y - 12, width, height: 24, rx: 4 }), text(x + width / 2, y + 4, words)];
}

/** Makes some parts stand for a block, by the name that its parameters declare. Choosing them opens its editor. */
export function opening(block: string, parts: Drawing): SVGElement {
  return svg('g', { 'data-block': block }, svg('title', {}, `Set up: ${block}`), ...parts);
}

/** Draws a box that stands for a block. */
export function blockBox(block: string, x: number, y: number, width: number, words: string): SVGElement {
  return opening(block, box(x, y, width, words, block === FILTERS ? 'box adaptive' : 'box'));
}

/** Is blockBox for the foot of the drawing, where there is less room. */
export function lowBlockBox(block: string, x: number, width: number, label: SVGElement): SVGElement {
  return opening(block, [svg('rect', { class: 'box', x, y: 85, width, height: 18, rx: 4 }), label]);
}

export function adder(x: number, y: number): Drawing {
  return [svg('circle', { class: 'box', cx: x, cy: y, r: 7 }), text(x, y + 4, '+')];
}

/** Draws the filter, the subtraction, and the error that is fed back. */
export function adaptiveFilter(name: string): Drawing {
  return [
    ...arrow('250,70 250,97 148,97 148,83', 'feedback'),
    blockBox(FILTERS, 108, 70, 80, name),
    symbol(198, 63, 'y'),
    ...subtraction(188),
  ];
}

/** Draws an output that is taken from d, to leave e. */
export function subtraction(fromX: number): Drawing {
  return [
    ...arrow(`${fromX},70 215,70`),
    ...adder(222, 70),
    ...arrow('229,70 268,70'),
    text(210, 83, '−'),
    symbol(231, 53, 'd'),
    symbol(254, 63, 'e'),
  ];
}

/** Draws the desired signal on its way to the subtraction. */
export function desiredSignal(fromX: number): Drawing {
  return arrow(`${fromX},26 222,26 222,63`);
}
