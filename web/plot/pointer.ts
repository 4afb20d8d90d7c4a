import type { LoadedMark } from '../net/message.ts';
import { allows, type Pen } from '../state/lab.ts';
import { clamp } from '../ui/format.ts';
import { type Area, inside, type Point, valuesAt } from '../ui/scale.ts';
import { type DrawnChart, grab, loadableCases, pan, pickableCells, pickCell, zoom } from './actions.ts';
import { caseAt, loadCase } from './cases.ts';
import { isEdge } from './handle.ts';
import { Press } from './press.ts';
import { cellAt } from './reading.ts';

/** One turn of the wheel counts for no more than this many pixels, and WHEEL_SCALE of them zoom by a factor e. */
const MOST_WHEEL = 60;
const WHEEL_SCALE = 300;

type Follow = (pixel: Point) => void;

/** Lets the pointer drag a chart's handles, pan and zoom it, pick from it and draw on it. */
export class ChartPointer {
  private readonly element: HTMLElement;
  private readonly drawn: () => DrawnChart | undefined;
  private readonly hover: (pixel: Point | undefined) => void;
  private press: Press | undefined;
  /** What the present press does as it is dragged. */
  private follow: Follow | undefined;

  constructor(element: HTMLElement, drawn: () => DrawnChart | undefined, hover: (pixel: Point | undefined) => void) {
    this.element = element;
    this.drawn = drawn;
    this.hover = hover;
    element.addEventListener('pointerdown', (event) => this.down(event));
    element.addEventListener('pointermove', (event) => this.move(event));
    element.addEventListener('pointerup', (event) => this.up(event));
    element.addEventListener('pointercancel', () => {
      this.press = undefined;
    });
    element.addEventListener('pointerleave', (event) => {
      // A finger leaves as soon as it lifts, and its reading should stay.
      if (event.pointerType !== 'touch') hover(undefined);
    });
    element.addEventListener('touchstart', (event) => {
      if (holdsPageStill(drawn(), event)) event.preventDefault();
    });
    element.addEventListener('wheel', (event) => this.wheel(event));
  }

  private locate(event: MouseEvent): Point {
    const box = this.element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  private down(event: PointerEvent): void {
    const drawn = this.drawn();
    if (!drawn || event.button !== 0) return;
    // A second finger makes a pinch, which is the browser's.
    if (!event.isPrimary) {
      this.press = undefined;
      return;
    }
    const origin = this.locate(event);
    this.press = new Press(origin, event.pointerType === 'touch' && !holdsPageStill(drawn, event));
    this.follow = dragAction(drawn, event, origin);
    if (this.follow) this.element.setPointerCapture(event.pointerId);
    else this.hover(origin);
  }

  private move(event: PointerEvent): void {
    const pixel = this.locate(event);
    this.press?.moveTo(pixel);
    const kind = this.press?.kind ?? 'click';
    if (kind === 'drag') this.follow?.(pixel);
    this.hover(kind === 'click' ? pixel : undefined);
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    const drawn = this.drawn();
    this.press = undefined;
    if (!press || !drawn || press.kind === 'scroll') return;
    const pixel = this.locate(event);
    if (drawn.pen) {
      this.follow?.(pixel);
      return;
    }
    if (press.kind !== 'click' || !inside(drawn.area, pixel)) return;
    const cells = pickableCells(drawn);
    const cases = loadableCases(drawn);
    if (cells) pickCell(drawn, cells, cellAt(cells, drawn.area, pixel));
    if (cases) loadCase(drawn.lab, cases, caseAt(cases, drawn.area, pixel));
  }

  /** On a page that scrolls, the wheel zooms only with Ctrl. */
  private wheel(event: WheelEvent): void {
    const drawn = this.drawn();
    const pixel = this.locate(event);
    if (!drawn || !allows(drawn.lab, 'move') || !inside(drawn.area, pixel)) return;
    if (document.documentElement.scrollHeight > innerHeight && !event.ctrlKey) return;
    event.preventDefault();
    zoom(drawn, pixel, Math.exp(clamp(event.deltaY, -MOST_WHEEL, MOST_WHEEL) / WHEEL_SCALE));
  }
}

function handleAt(drawn: DrawnChart, event: Event): LoadedMark | undefined {
  const { handle } = (event.target as SVGElement).dataset;
  return drawn.marks.find(({ kind, role }) => kind === 'handle' && role === handle);
}

/** Reports whether a finger lands on something that moves up and down, so that it cannot also scroll the page. */
function holdsPageStill(drawn: DrawnChart | undefined, event: Event): boolean {
  if (!drawn) return false;
  if (drawn.pen) return drawn.pen.freehand === true;
  const handle = handleAt(drawn, event);
  return handle !== undefined && !isEdge(handle);
}

/** Returns what a drag from this press does. A finger on the background does nothing, so that it scrolls the page. */
function dragAction(drawn: DrawnChart, event: PointerEvent, origin: Point): Follow | undefined {
  if (drawn.pen) return drawWith(drawn.pen, drawn.area, origin);
  const handle = handleAt(drawn, event);
  if (handle) return grab(drawn, handle);
  if (event.pointerType === 'touch') return undefined;
  return ([x, y]) => pan(drawn, [origin[0] - x, origin[1] - y]);
}

/** The stroke begins at the first move or at the release. Until then, the press may be that of a finger that scrolls. */
function drawWith(pen: Pen, area: Area, origin: Point): Follow {
  let last: Point | undefined;
  return (pixel) => {
    if (!last) {
      last = valuesAt(area, origin);
      pen.stroke(last, last, area);
    }
    const next = valuesAt(area, pixel);
    pen.stroke(last, next, area);
    last = next;
  };
}
