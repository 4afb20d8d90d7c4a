// What can be done to a chart, whether by the pointer or by the keys.

import { at, type LoadedMark, marksOf } from '../net/message.ts';
import type { Cases } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import { moveStart, setTaps } from '../state/edits.ts';
import { allows, type Lab, type Pen } from '../state/lab.ts';
import { writeParameter } from '../state/parameters.ts';
import { setStep, stepGroups } from '../state/step-sizes.ts';
import { clamp, round } from '../ui/format.ts';
import { type Point, type Span, valuesAt } from '../ui/scale.ts';
import type { Cell, Readable } from './reading.ts';

/** A view may hold no more zoomed ranges than this. */
const MOST_RANGES = 64;

/** A chart as it is drawn now, in its lab. */
export interface DrawnChart extends Readable {
  lab: Lab;
  pen: Pen | undefined;
}

/** Scales the ranges about a pixel. A factor below 1 zooms in. */
export function zoom(drawn: DrawnChart, [x, y]: Point, factor: number): void {
  const { area } = drawn;
  const across = area.x.moved((pixel) => x + (pixel - x) * factor);
  const up = area.y.moved((pixel) => y + (pixel - y) * factor);
  setRanges(drawn, across, up);
}

/** Shifts the ranges by some pixels. */
export function pan(drawn: DrawnChart, [dx, dy]: Point): void {
  const { area } = drawn;
  const across = area.x.moved((pixel) => pixel + dx);
  const up = area.y.moved((pixel) => pixel + dy);
  setRanges(drawn, across, up);
}

function setRanges({ lab, chart }: DrawnChart, x: Span, y: Span): void {
  if (!allows(lab, 'move') || !isDrawable(x) || !isDrawable(y)) return;
  const shortened = (span: Span): number[] => span.map((value) => round(value, 9));
  lab.store.amend(({ view }) => {
    const others = view.ranges?.filter((range) => range.chart !== chart.key) ?? [];
    view.ranges = [...others, { chart: chart.key, x: shortened(x), y: shortened(y) }].slice(-MOST_RANGES);
  });
}

/** Marks come in single precision, which bounds how far a chart can be zoomed in or out. */
function isDrawable([low, high]: Span): boolean {
  return Math.abs(high - low) > 1e-6 * Math.abs(high) && Math.abs(high) + Math.abs(low) < 1e20;
}

/** Returns a function that moves a handle from where it is now to a pixel. */
export function grab({ lab, chart, area }: DrawnChart, handle: LoadedMark): (pixel: Point) => void {
  const startWhenGrabbed = lab.store.state.experiment.start ?? [];
  return (pixel) => {
    if (!allows(lab, handle.role)) return;
    const [x, y] = valuesAt(area, pixel);
    lab.store.change((state) => {
      if (handle.role === 'start') {
        const shift = [x - at(handle.x, 0), y - at(handle.y, 0)];
        moveStart(state, startWhenGrabbed, chart.basis ?? [], shift, lab.frame?.settings.complex ?? false);
      } else {
        const windowEnd = state.experiment.window?.to ?? lab.playback.samples;
        writeParameter(state.experiment, 'window.from', clamp(Math.round(x), 0, windowEnd - 1));
      }
    });
  };
}

/** Returns the cases of a sweep that the chart shows, if one of them may be loaded. */
export function loadableCases({ lab, chart }: DrawnChart): Cases | undefined {
  return allows(lab, 'pick') && !accessTo(lab, 'more').locked ? chart.cases : undefined;
}

/** Reports whether a click on the chart loads an experiment. */
export function isPickable(drawn: DrawnChart): boolean {
  return Boolean(pickableCells(drawn) ?? loadableCases(drawn));
}

/** Returns the cells of the stability map, if one of them may be picked. */
export function pickableCells({ lab, chart }: DrawnChart): LoadedMark | undefined {
  if (!chart.pick || !allows(lab, 'pick')) return undefined;
  return marksOf(chart).find(({ kind }) => kind === 'image');
}

/** Loads the very experiment that a cell of the stability map measured: its runs, with no events and no sweep. */
export function pickCell({ lab, chart }: DrawnChart, cells: LoadedMark, { column, row }: Cell): void {
  const { frame, store } = lab;
  const mu = at(cells.x, column);
  const tapsOrSpread = at(cells.y, row);
  if (!frame || Number.isNaN(mu + tapsOrSpread)) return;
  store.change((state) => {
    const { experiment, view } = state;
    experiment.runs = frame.mapRuns;
    experiment.events = undefined;
    experiment.sweep = undefined;
    view.focus = frame.mapped;
    if (chart.pick === 'taps') {
      experiment.start = undefined;
      setTaps(state, frame, tapsOrSpread);
    } else {
      experiment.taps = frame.settings.taps;
      writeParameter(experiment, frame.settings.spreadPath, round(tapsOrSpread, 3));
    }
    const group = stepGroups(state, frame).find((filters) => filters.includes(frame.mapped));
    setStep(state, group ?? [frame.mapped], round(mu, 3));
  });
}
