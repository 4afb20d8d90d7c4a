import { write } from '../catalogue.ts';
import { moveStart, setStep, setTaps, stepGroups } from '../edits.ts';
import { clamp, round } from '../format.ts';
import type { Lab } from '../lab.ts';
import { at, figures } from '../message.ts';
import type { Chart } from '../protocol.gen.ts';
import type { Point } from './clip.ts';
import { cellAt } from './cursor.ts';
import { type Area, inside, type Span } from './scale.ts';

/** A press that moves less than this many pixels is a click. */
const CLICK_SLOP = 4;
const MOST_RANGES = 64;

export interface Target {
  element: HTMLElement;
  /** What is drawn now. */
  shown(): { chart: Chart; area: Area } | undefined;
  hover(point: Point | undefined): void;
}

/** Lets the pointer drag a chart's handles, pan and zoom it, and pick from it. */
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

  function follower(handle: string | undefined, chart: Chart, area: Area, origin: Point): (point: Point) => void {
    const within = ([x, y]: Point) =>
      [area.x.from(clamp(x, area.left, area.right)), area.y.from(clamp(y, area.top, area.bottom))] as const;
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
    if (!chart.pick || !image || !frame || !inside(area, ...point)) return;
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
    if (now && drag && !drag.moved) pick(now.chart, now.area, locate(event));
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
    if (!now || !inside(now.area, x, y) || (pageScrolls && !event.ctrlKey)) return;
    event.preventDefault();
    const factor = Math.exp(clamp(event.deltaY, -60, 60) / 300);
    setRange(
      now.chart,
      now.area.x.moved((pixel) => x + (pixel - x) * factor),
      now.area.y.moved((pixel) => y + (pixel - y) * factor),
    );
  });
}
