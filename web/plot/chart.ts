import { marksOf } from '../net/message.ts';
import type { Chart } from '../net/protocol.gen.ts';
import { allows, type Lab } from '../state/lab.ts';
import { assign, html, svg } from '../ui/dom.ts';
import { type Area, inside, type Point } from '../ui/scale.ts';
import { type DrawnChart, isPickable } from './actions.ts';
import { Backdrop, isInBackdrop } from './backdrop.ts';
import { type ChartWithAxes, type Content, nameOf, visibleMarks, withAxes } from './content.ts';
import type { Cursor } from './cursor.ts';
import { DataLayer } from './data-layer.ts';
import { ChartKeys, keyHelp } from './keys.ts';
import { Layer } from './layer.ts';
import { layOut, type Room } from './layout.ts';
import type { Obstacles } from './obstacles.ts';
import { px } from './path.ts';
import { ChartPointer } from './pointer.ts';
import { SteadyRanges, zoomed } from './ranges.ts';
import { instantAt, type Reading, read } from './reading.ts';
import { areSame } from './same.ts';
import { marker } from './shapes.ts';
import { ChartSize } from './size.ts';
import { writeLabels } from './text.ts';
import { Tooltip } from './tooltip.ts';

/** A chart that has less room than this, in ems, is hidden or not yet laid out. */
const LEAST_WIDTH = 8;
const LEAST_HEIGHT = 2;

/** A two-dimensional chart, in SVG. */
export class ChartView {
  readonly element: HTMLElement;
  private readonly lab: Lab;
  private readonly cursor: Cursor;
  private readonly backdrop = new Backdrop();
  private readonly svg = svg('svg', { role: 'img' });
  private readonly layers = { data: new DataLayer(), labels: new Layer(), cursor: new Layer() };
  private readonly tooltip = new Tooltip();
  private readonly ranges = new SteadyRanges();
  private readonly size: ChartSize;
  private readonly keys: ChartKeys;
  private readonly stopFollowingCursor: () => void;
  private content: Content | undefined;
  private drawn: DrawnChart | undefined;
  private layout: { inputs: unknown[]; area: Area } | undefined;
  /** The chart for which the labels' places were chosen, and what they had to avoid. */
  private labelled: { chart: Chart; obstacles: Obstacles } | undefined;
  /** Where the pointer is, while it is within the frame. */
  private pointer: Point | undefined;

  constructor(lab: Lab, cursor: Cursor) {
    this.lab = lab;
    this.cursor = cursor;
    this.svg.append(...Object.values(this.layers).map((layer) => layer.element));
    this.element = html('div', { class: 'chart' }, this.backdrop.element, this.svg, this.tooltip.element);
    this.size = new ChartSize(this.element, () => {
      this.backdrop.forget();
      if (this.content) this.draw(this.content);
    });
    this.stopFollowingCursor = cursor.moved.listen(() => this.drawCursor());
    const drawn = (): DrawnChart | undefined => this.drawn;
    this.keys = new ChartKeys(this.element, drawn);
    new ChartPointer(this.element, drawn, (pixel) => this.hover(pixel));
  }

  remove(): void {
    this.stopFollowingCursor();
    this.size.stop();
    this.element.remove();
  }

  draw(content: Content): void {
    this.content = content;
    const { width, height, em } = this.size;
    const chart = withAxes(content);
    if (!chart || width < LEAST_WIDTH * em || height < LEAST_HEIGHT * em) return;
    const area = this.areaFor(chart, content);
    const drawn: DrawnChart = { lab: this.lab, chart, area, marks: visibleMarks(content), pen: content.overlay?.pen };
    this.drawn = drawn;
    this.drawLayers(drawn, content);
    this.setAttributes(drawn);
    this.keys.announce(drawn);
    this.drawCursor();
  }

  private areaFor(chart: ChartWithAxes, { live, stacked, labelsAcross }: Content): Area {
    const { store, frameGeneration } = this.lab;
    const { width, height, em } = this.size;
    const room: Room = { width, height, em, stacked, labelsAcross };
    // Axes that playback sets must follow it, even during a gesture.
    const frozen = store.holdsAxes && !live?.x;
    const own = this.ranges.update(chart, room, frameGeneration, frozen);
    const zoom = store.state.view.ranges?.find((range) => range.chart === chart.key);
    const ranges = zoomed(own, zoom, stacked);
    const inputs = [
      ...ranges.x,
      ...ranges.y,
      chart.key,
      width,
      height,
      em,
      stacked,
      labelsAcross,
      chart.title,
      chart.x.log,
      chart.y.log,
    ];
    if (!this.layout || !areSame(inputs, this.layout.inputs)) {
      this.layout = { inputs, area: layOut(chart, room, ranges) };
    }
    return this.layout.area;
  }

  private drawLayers({ chart, area, marks: ownMarks }: DrawnChart, content: Content): void {
    const { layers, backdrop } = this;
    const { now, live, overlay, labelsAcross } = content;
    const data = [...ownMarks.filter((mark) => !isInBackdrop(mark)), ...(overlay?.marks(area) ?? [])];
    const canDrag = (role: string | undefined): boolean => allows(this.lab, role);
    const labels = layers.data.draw({ area, chart, now, liveMarks: marksOf(live), canDrag }, data);

    const behind = { chart, area, marks: ownMarks.filter(isInBackdrop), labelsAcross };
    // Labels that dodged moving curves would jump about, so they wait for the end of a gesture.
    const holdsLabels = this.lab.store.inGesture || this.labelled?.chart === content.chart;
    if (this.labelled && holdsLabels && backdrop.shows(behind)) {
      writeLabels(layers.labels, labels.place(this.labelled.obstacles, backdrop.labels), area.em);
      return;
    }
    const obstacles = labels.obstacles();
    const placed = labels.place(obstacles);
    writeLabels(layers.labels, placed, area.em);
    backdrop.draw(behind, obstacles, placed);
    this.labelled = { chart: content.chart, obstacles };
  }

  private setAttributes(drawn: DrawnChart): void {
    const name = nameOf(drawn.chart);
    // The view box lets a printer scale the chart, since no script runs for its layout.
    const viewBox = `0 0 ${this.size.width} ${this.size.height}`;
    assign(this.backdrop.element, { viewBox });
    assign(this.svg, { viewBox, 'aria-label': name, class: pointerClasses(drawn) });
    const help = keyHelp(drawn);
    if (help) assign(this.element, { tabindex: 0, role: 'application', 'aria-label': `${name}. ${help}` });
    else assign(this.element, { tabindex: undefined, role: undefined, 'aria-label': undefined });
  }

  private hover(pixel: Point | undefined): void {
    const { drawn } = this;
    if (!drawn) return;
    this.pointer = pixel && inside(drawn.area, pixel) ? pixel : undefined;
    this.cursor.moveTo(this.pointer && instantAt(drawn, this.pointer));
  }

  private drawCursor(): void {
    const { drawn, pointer, cursor } = this;
    if (!drawn) return;
    const reading = read(drawn, cursor.n, pointer);
    const layer = this.layers.cursor;
    const now = this.content?.now;
    layer.draw(() => {
      if (now !== undefined && drawn.chart.x.time) drawUpright(layer, drawn.area, drawn.area.x.to(now), 'playhead');
      if (reading) markReading(layer, drawn.area, reading);
    });
    if (reading?.heading && pointer && !cursor.dismissed) this.tooltip.show(reading, drawn.area, pointer);
    else this.tooltip.hide();
  }
}

/** Returns the classes that say what a press on the chart would do. */
function pointerClasses(drawn: DrawnChart): string | undefined {
  if (drawn.pen) return drawn.pen.freehand ? 'drawable freehand' : 'drawable';
  return isPickable(drawn) ? 'pickable' : undefined;
}

function drawUpright(layer: Layer, area: Area, x: number, role: string): void {
  if (!inside(area, [x, area.top])) return;
  layer.add('path', { class: `line ${role}`, d: `M${px(x)} ${area.top}V${area.bottom}` });
}

function markReading(layer: Layer, area: Area, { across, rows }: Reading): void {
  if (across !== undefined) drawUpright(layer, area, across, 'cursor');
  for (const { mark, point } of rows) {
    if (!point || !inside(area, point)) continue;
    layer.add('path', { class: `dots hover ${mark.style ?? ''}`, d: marker(mark.style, point, 0.3 * area.em) });
  }
}
