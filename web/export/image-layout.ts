// Lays out an exported image: the title, the plot, its legend and its captions, one under another.

import { html, svg } from '../ui/dom.ts';
import { portableChildren } from './portable-svg.ts';

// These are in pixels.
const MARGIN = 12;
export const TYPE_SIZE = 13;
const SWATCH_WIDTH = 26;
/** Another program's font may be this much wider than the browser's. */
const FONT_ALLOWANCE = 1.06;

const textMeasurer = html('canvas').getContext('2d');

/** Returns a panel as SVG, with its legend and with its title and captions, unless it is to be bare. */
export function layOutImage(panel: Element, title: string, captions: string[], isBare: boolean): SVGSVGElement {
  const body = panel.querySelector('.charts:not([hidden]), .table:not([hidden])') ?? panel;
  const { color, fontFamily, fontSize } = getComputedStyle(body);
  const scale = TYPE_SIZE / Number.parseFloat(fontSize);
  const layout = new Layout(scale * body.clientWidth, fontFamily, color);
  if (!isBare) layout.addParagraph(title, 1.2 * TYPE_SIZE, 600);
  layout.addDrawing(body, scale);
  layout.addLegend([...panel.querySelectorAll('figcaption .key')], 0.95 * TYPE_SIZE);
  for (const caption of isBare ? [] : captions) layout.addParagraph(caption, 0.85 * TYPE_SIZE, 400);
  const width = Math.ceil(layout.width + 2 * MARGIN);
  const height = Math.ceil(layout.bottom + MARGIN / 2);
  return svg(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, 'font-family': fontFamily },
    svg('title', {}, title),
    svg('desc', {}, captions.join(' ')),
    svg('rect', { width, height, fill: '#fff' }),
    ...layout.elements,
  );
}

/** Places each new part under the last. */
class Layout {
  readonly elements: SVGElement[] = [];
  readonly width: number;
  bottom = MARGIN;
  private readonly font: string;
  private readonly colour: string;

  constructor(width: number, font: string, colour: string) {
    this.width = width;
    this.font = font;
    this.colour = colour;
  }

  addParagraph(text: string, size: number, weight: number): void {
    for (const line of this.wrap(text, size)) {
      this.bottom += 1.35 * size;
      const y = this.bottom - 0.3 * size;
      const look = { 'font-size': size, 'font-weight': weight, fill: this.colour };
      this.elements.push(svg('text', { x: MARGIN, y, ...look }, line));
    }
    this.bottom += 0.3 * size;
  }

  /** Copies the charts or the table within an element, each in its place. */
  addDrawing(body: Element, scale: number): void {
    const origin = body.getBoundingClientRect();
    const parts = [...body.querySelectorAll('.chart > svg, .chart > canvas, th, td')].map((part) => {
      const { left, top, width, height } = part.getBoundingClientRect();
      return copyOf(part, new DOMRect(left - origin.left, top - origin.top, width, height));
    });
    this.elements.push(svg('g', { transform: `translate(${MARGIN} ${this.bottom}) scale(${scale})` }, ...parts));
    this.bottom += scale * origin.height + 4;
  }

  addLegend(keys: Element[], size: number): void {
    let x = MARGIN;
    for (const key of keys) {
      // On the page, a pinned curve's key ends in a cross that removes it.
      const text = (key.textContent ?? '').replace(/ ×$/, '');
      const width = SWATCH_WIDTH + this.widthOf(text, size) + size;
      if (x > MARGIN && x + width > MARGIN + this.width) {
        x = MARGIN;
        this.bottom += 1.4 * size;
      }
      const swatch = key.querySelector('svg');
      const transform = `translate(${x} ${this.bottom + 0.7 * size - 6})`;
      this.elements.push(
        svg('g', { transform }, ...(swatch ? portableChildren(swatch) : [])),
        svg('text', { x: x + SWATCH_WIDTH, y: this.bottom + 1.05 * size, 'font-size': size, fill: this.colour }, text),
      );
      x += width;
    }
    if (keys.length > 0) this.bottom += 1.6 * size;
  }

  /** Breaks text into lines, though never beside an equals sign. */
  private wrap(text: string, size: number): string[] {
    const lines: string[] = [];
    for (const word of text.split(/(?<!=) (?!=)/).filter(Boolean)) {
      const extended = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && this.widthOf(extended, size) <= this.width) lines[lines.length - 1] = extended;
      else lines.push(word);
    }
    return lines;
  }

  private widthOf(text: string, size: number): number {
    if (!textMeasurer) return 0.6 * size * text.length;
    textMeasurer.font = `${size}px ${this.font}`;
    return FONT_ALLOWANCE * textMeasurer.measureText(text).width;
  }
}

/** Copies a canvas, a chart's SVG or a table's cell. */
function copyOf(part: Element, { x, y, width, height }: DOMRect): SVGElement {
  if (part instanceof HTMLCanvasElement) return svg('image', { x, y, width, height, href: part.toDataURL() });
  if (part instanceof SVGElement) return svg('g', { transform: `translate(${x} ${y})` }, ...portableChildren(part));
  const { color, fontWeight, fontSize, borderBottomColor } = getComputedStyle(part);
  const look = { fill: color, 'font-size': fontSize, 'font-weight': fontWeight, 'text-anchor': 'end' };
  const text = svg('text', { x: x + width - 4, y: y + 0.72 * height, ...look }, part.textContent ?? '');
  const rule = svg('path', { d: `M${x} ${y + height}h${width}`, stroke: borderBottomColor });
  return svg('g', {}, text, rule);
}
