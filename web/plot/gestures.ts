import { write } from '../catalogue.ts';
import { moveStart, setStep, setTaps, stepGroups } from '../edits.ts';
import { clamp, round } from '../format.ts';
import { allows, type Lab, type Pen } from '../lab.ts';
import { at, type Figure, figures } from '../message.ts';
import type { Chart } from '../protocol.gen.ts';
import type { Point } from './clip.ts';
import { cellAt } from './cursor.ts';
import { ARROWS } from './keys.ts';
import { handlePoint } from './marks.ts';
import { type Area, inside, type Span } from './scale.ts';

/** A press that moves less than this many pixels is a click. */
const CLICK_SLOP = 4;
const MOST_RANGES = 64;
/** How far a key moves something, in ems, and how much it zooms. */
const KEY_STEP = 0.6;
const KEY_ZOOMS: Record<string, number> = { '+': 0.8, '=': 0.8, '-': 1.25 };

export interface Target {
  element: HTMLElement;
  /** What is drawn now. */
  shown(): { chart: Chart; area: Area; pen: Pen | undefined } | undefined;
  hover(point: Point | undefined): void;
}

/** The values at a pixel, or at the nearest one within the frame. */
export function valuesAt(area: Area, [x, y]: Point): Point {
  return [area.x.from(clamp(x, area.left, area.right)), area.y.from(clamp(y, area.top, area.bottom))];
}

function handleOf(lab: Lab, chart: Chart): Figure | undefined {
  return figures(chart).find(({ kind, role }) => kind === 'handle' && allows(lab, role));
}

/** Says what the keys do to a chart, if anything. */
export function describeKeys(lab: Lab, chart: Chart, pen: Pen | undefined): string | undefined {
  const handle = handleOf(lab, chart);
  const uses = [
    handle && `The arrow keys move the ${handle.role}.`,
    allows(lab, 'move') && 'Shift with an arrow key pans; plus and minus zoom.',
  ];
  return pen?.help ?? (uses.filter(Boolean).join(' ') || undefined);
}

/** Lets the pointer and the keys drag a chart's handles, pan and zoom it, pick from it and draw on it. */
export function attachGestures(lab: Lab, { element, shown, hover }: Target): void {
  const { store } = lab;
  let drag: { origin: Point; moved: boolean; follow: (point: Point) => void } | undefined;
  const locate = (event: MouseEvent): Point => {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const setRange = (chart: Chart, x: Span, y: Span) => {
    const tidy = (span: Span) => span.map((value) => round(value, 9));
    if (
      ![x, y].every(
        ([low, high]) => Math.abs(high - low) > 1e-6 * Math.abs(high) && Math.abs(high) + Math.abs(low) < 1e20,
      )
    )
      return;
    store.amend(({ view }) => {
      const others = view.ranges?.filter((range) => range.chart !== chart.key) ?? [];
      view.ranges = [...others, { chart: chart.key, x: tidy(x), y: tidy(y) }].slice(-MOST_RANGES);
    });
  };

  const zoom = (chart: Chart, area: Area, [x, y]: Point, factor: number) =>
    setRange(
      chart,
      area.x.moved((pixel) => x + (pixel - x) * factor),
      area.y.moved((pixel) => y + (pixel - y) * factor),
    );

  function penFollower(pen: Pen, area: Area, origin: Point): (point: Point) => void {
    const first = valuesAt(area, origin);
    let last = first;
    return (point) => {
      // Not at the press itself, which may turn out to be a finger that scrolls the page.
      if (last === first) pen.stroke(first, first, area);
      pen.stroke(last, valuesAt(area, point), area);
      last = valuesAt(area, point);
    };
  }

  function follower(handle: string | undefined, chart: Chart, area: Area, origin: Point): (point: Point) => void {
    const within = (point: Point) => valuesAt(area, point);
    if (!allows(lab, handle ?? 'move')) return () => {};
    if (handle === 'start') {
      const from = store.state.experiment.start ?? [];
      const mark = figures(chart).find(({ role }) => role === 'start');
      const [x0, y0] = [mark?.x[0] ?? 0, mark?.y[0] ?? 0];
      return (point) => {
        const [x, y] = within(point);
        store.change((state) =>
          moveStart(state, from, chart.basis ?? [], [x - x0, y - y0], lab.frame?.settings.complex ?? false),
        );
      };
    }
    if (handle === 'window') {
      return (point) =>
        store.change(({ experiment }) => {
          const end = experiment.window?.to ?? lab.playback.samples;
          write(experiment, 'window.from', clamp(Math.round(within(point)[0]), 0, end - 1));
        });
    }
    return ([x, y]) =>
      setRange(
        chart,
        area.x.moved((pixel) => pixel + origin[0] - x),
        area.y.moved((pixel) => pixel + origin[1] - y),
      );
  }

  function pick(chart: Chart, area: Area, point: Point): void {
    const image = figures(chart).find(({ kind }) => kind === 'image');
    const { frame } = lab;
    if (!chart.pick || !allows(lab, 'pick') || !image || !frame || !inside(area, ...point)) return;
    const { column, row } = cellAt(image, area, point);
    store.change((state) => {
      const height = round(at(image.y, row), 3);
      if (chart.pick === 'taps') setTaps(state, frame, height);
      else write(state.experiment, frame.settings.spreadPath, height);
      const group = stepGroups(state, frame).find((filters) => filters.includes(frame.mapped));
      setStep(state, group ?? [frame.mapped], round(at(image.x, column), 3));
    });
  }

  element.addEventListener('pointerdown', (event) => {
    const now = shown();
    const origin = locate(event);
    const { handle } = (event.target as SVGElement).dataset;
    if (!now || event.button !== 0) return;
    if (now.pen) {
      drag = { origin, moved: false, follow: penFollower(now.pen, now.area, origin) };
      element.setPointerCapture(event.pointerId);
      return;
    }
    // A finger on the background scrolls the page, and reads the values where it lands.
    const scrolls = event.pointerType === 'touch' && !handle;
    drag = { origin, moved: false, follow: scrolls ? () => {} : follower(handle, now.chart, now.area, origin) };
    if (scrolls) hover(origin);
    else element.setPointerCapture(event.pointerId);
  });
  element.addEventListener(
    'touchstart',
    (event) => (event.target as SVGElement).dataset.handle && event.preventDefault(),
  );
  element.addEventListener('pointermove', (event) => {
    const point = locate(event);
    if (drag) drag.moved ||= Math.hypot(point[0] - drag.origin[0], point[1] - drag.origin[1]) > CLICK_SLOP;
    if (drag?.moved) drag.follow(point);
    hover(drag?.moved ? undefined : point);
  });
  element.addEventListener('pointerup', (event) => {
    const now = shown();
    if (now?.pen) drag?.follow(locate(event));
    else if (now && drag && !drag.moved) pick(now.chart, now.area, locate(event));
    drag = undefined;
  });
  element.addEventListener('pointercancel', () => {
    drag = undefined;
  });
  element.addEventListener('pointerleave', (event) => event.pointerType !== 'touch' && hover(undefined));
  element.addEventListener('wheel', (event) => {
    const now = shown();
    const [x, y] = locate(event);
    const pageScrolls = document.documentElement.scrollHeight > innerHeight;
    if (!now || !allows(lab, 'move') || !inside(now.area, x, y) || (pageScrolls && !event.ctrlKey)) return;
    event.preventDefault();
    zoom(now.chart, now.area, [x, y], Math.exp(clamp(event.deltaY, -60, 60) / 300));
  });
  element.addEventListener('keydown', (event) => {
    const now = shown();
    const [direction, factor] = [ARROWS[event.key], KEY_ZOOMS[event.key]];
    if (!now || !(direction || factor) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const { chart, area, pen } = now;
    const centre: Point = [(area.left + area.right) / 2, (area.top + area.bottom) / 2];
    if (factor && allows(lab, 'move')) zoom(chart, area, centre, factor);
    if (!direction) return;
    if (pen) return pen.nudge(direction, area);
    const handle = event.shiftKey ? undefined : handleOf(lab, chart);
    const from = handle ? handlePoint(area, handle) : centre;
    // Panning moves the view, and so the picture goes the other way.
    const step = (handle ? 1 : -3) * KEY_STEP * area.em;
    follower(handle?.role, chart, area, from)([from[0] + step * direction[0], from[1] + step * direction[1]]);
  });
}
