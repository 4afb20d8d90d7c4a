// Copies what is drawn on the page into SVG that needs no style sheet, and that other programs can read.

import { assign, html, svg } from '../ui/dom.ts';

const SHAPE_STYLES = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-opacity',
  'stroke-dasharray',
  'stroke-linejoin',
  'stroke-linecap',
  'opacity',
  'paint-order',
  'shape-rendering',
];
const TEXT_STYLES = ['font-size', 'font-style', 'font-weight', 'text-anchor'];
/** A style with one of these values is SVG's default, and is left out. */
const DEFAULT_VALUES = new Set(['1', 'normal', 'auto', 'butt', 'miter']);
/** These parts are there only to be dragged. */
const CONTROLS = '.grip, .handle.window, .handle-glow';

const colourProbe = html('canvas').getContext('2d', { willReadFrequently: true });

/** Returns copies of an element's children, each with its styles as attributes. */
export function portableChildren(parent: Element): SVGElement[] {
  return [...parent.children].flatMap(portableCopy);
}

function portableCopy(source: Element): SVGElement[] {
  if (source.matches(CONTROLS)) return [];
  const isText = source.tagName === 'text';
  const isGroup = !isText && source.children.length > 0;
  const copy = source.cloneNode(isText) as SVGElement;
  const style = getComputedStyle(source);
  if (!isGroup) copyShapeStyles(style, copy);
  assign(copy, { class: undefined, tabindex: undefined, role: undefined });
  if (isText) return portableText(withPlainSpans(source, copy), style);
  if (copy instanceof SVGImageElement) return [croppedImage(copy)];
  copy.append(...portableChildren(source));
  return [copy];
}

function copyShapeStyles(style: CSSStyleDeclaration, copy: SVGElement): void {
  for (const name of SHAPE_STYLES) {
    const value = plainColour(style.getPropertyValue(name)).replaceAll('px', '');
    if (!DEFAULT_VALUES.has(value) || name === 'stroke-width') copy.setAttribute(name, value);
  }
}

/** Gives each span in the copy of a text its colour, in place of its class. */
function withPlainSpans(source: Element, copy: SVGElement): SVGElement {
  for (const [i, span] of [...source.children].entries()) {
    const fill = span.hasAttribute('class') && plainColour(getComputedStyle(span).fill);
    assign(copy.children[i] as Element, { class: undefined, fill });
  }
  return copy;
}

/** Slide programs ignore paint-order, and would draw a label's halo over it. So the halo becomes a text of its own. */
function portableText(text: SVGElement, style: CSSStyleDeclaration): SVGElement[] {
  for (const name of TEXT_STYLES) text.setAttribute(name, style.getPropertyValue(name));
  if (style.fontStyle === 'italic') text.setAttribute('font-family', style.fontFamily);
  if (style.stroke === 'none') return [text];
  const halo = text.cloneNode(true) as SVGElement;
  assign(halo, { fill: 'none', 'aria-hidden': 'true' });
  assign(text, { stroke: 'none' });
  return [halo, text];
}

/** A mixed colour computes to color(srgb …) or oklab(…), which other programs do not read. */
function plainColour(value: string): string {
  if (!colourProbe || !/^(color|ok)/.test(value)) return value;
  colourProbe.clearRect(0, 0, 1, 1);
  colourProbe.fillStyle = value;
  colourProbe.fillRect(0, 0, 1, 1);
  const [red, green, blue] = colourProbe.getImageData(0, 0, 1, 1).data;
  return `rgb(${red}, ${green}, ${blue})`;
}

/** Other programs do not read clip-path: inset(…), but they do clip to an inner svg element. */
function croppedImage(image: SVGImageElement): SVGElement {
  const insets = image.getAttribute('clip-path')?.match(/[\d.]+/g) ?? [];
  const [top = 0, right = 0, bottom = 0, left = 0] = insets.map(Number);
  const x = image.x.baseVal.value + left;
  const y = image.y.baseVal.value + top;
  const width = Math.max(0, image.width.baseVal.value - left - right);
  const height = Math.max(0, image.height.baseVal.value - top - bottom);
  image.removeAttribute('clip-path');
  return svg('svg', { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }, image);
}
