// Reads the values that a chart has at the cursor.

import { at, type LoadedMark } from '../net/message.ts';
import type { Axis } from '../net/protocol.gen.ts';
import { pretty } from '../ui/format.ts';
import { indexOfLeast } from '../ui/least.ts';
import { type Area, distance, type Point } from '../ui/scale.ts';
import type { ChartWithAxes } from './content.ts';
import { pixelOf, pixelsOf, unfolds } from './drawing.ts';
import { isFlag, positionName, positionText } from './series.ts';

/** The pointer picks a path that is within this many ems. */
const PATH_REACH = 2;

/** A chart as it is drawn. */
export interface Readable {
  chart: ChartWithAxes;
  marks: LoadedMark[];
  area: Area;
}

export interface Reading {
  heading: string;
  /** The pixel at which a line up the chart shows where it was read, if it was read at one position. */
  across?: number;
  rows: ReadingRow[];
}

export interface ReadingRow {
  mark: LoadedMark;
  text: string;
  /** Where on the mark it was read. */
  point?: Point;
}

export interface Cell {
  column: number;
  row: number;
}

/** Returns the instant that a pixel stands for: its time, or that of the nearest path. */
export function instantAt({ chart, marks, area }: Readable, pointer: Point): number | undefined {
  if (chart.x.time) return Math.max(0, Math.round(area.x.from(pointer[0])));
  let instant: number | undefined;
  let least = PATH_REACH * area.em;
  for (const path of marks.filter((mark) => mark.name && unfolds(mark))) {
    for (const [i, point] of pixelsOf(area, path).entries()) {
      const gap = distance(point, pointer);
      if (gap >= least) continue;
      instant = at(path.n, i);
      least = gap;
    }
  }
  return instant;
}

export function cellAt(image: LoadedMark, area: Area, [x, y]: Point): Cell {
  return {
    column: indexOfLeast(image.x, (value) => Math.abs(area.x.to(value) - x)),
    row: indexOfLeast(image.y, (value) => Math.abs(area.y.to(value) - y)),
  };
}

/** Reads a chart at the instant n or, if it has no instants, at the pointer. Only the chart under it has a pointer. */
export function read(drawn: Readable, n: number | undefined, pointer: Point | undefined): Reading | undefined {
  const { chart, marks, area } = drawn;
  const named = marks.filter((mark) => mark.name);
  const curves = named.filter(({ kind, role }) => kind !== 'image' && role !== 'now');
  if (chart.x.time) return n === undefined ? undefined : readHeights(drawn, curves, n);
  if (named.some(unfolds)) return n === undefined ? undefined : readPaths(area, curves, n);
  if (!pointer) return undefined;
  const image = named.find((mark) => mark.kind === 'image');
  return image ? readCell(drawn, image, pointer) : readHeights(drawn, curves, area.x.from(pointer[0]));
}

/** One curve's value at the position nearest to the one wanted. */
interface Sample extends ReadingRow {
  position: string;
}

/** Returns the index of the position nearest to the one wanted. It is −1 for a curve that has stopped before it. */
function nearestIndex(mark: LoadedMark, positions: Float32Array, wanted: number): number {
  const i = indexOfLeast(positions, (position) => Math.abs(position - wanted));
  const isBeyond = wanted < at(positions, 0) - 1 || wanted > at(positions, positions.length - 1) + 1;
  return isBeyond || Number.isNaN(at(mark.y, i)) ? -1 : i;
}

/** The dots of a sweep's cases have their standard errors in z. */
function heightAt(mark: LoadedMark, i: number): string {
  if (isFlag(mark)) return '';
  const error = mark.role === 'cases' ? at(mark.z, i) : Number.NaN;
  return pretty(at(mark.y, i)) + (error > 0 ? ` ± ${pretty(error, 2)}` : '');
}

function readHeights({ chart, area }: Readable, curves: LoadedMark[], x: number): Reading {
  const samples = curves.flatMap((mark): Sample[] => {
    const i = nearestIndex(mark, mark.x, x);
    if (i < 0) return [];
    const position = positionText(chart.x, at(mark.x, i));
    return [{ mark, position, text: heightAt(mark, i), point: pixelOf(area, mark, i) }];
  });
  return { ...readingOf(chart.x.time ? 'n' : chart.x.label, samples), across: area.x.to(x) };
}

function readPaths(area: Area, paths: LoadedMark[], n: number): Reading {
  const samples = paths.flatMap((mark): Sample[] => {
    const i = nearestIndex(mark, mark.n, n);
    if (i < 0) return [];
    const text = `(${pretty(at(mark.x, i), 3)}, ${pretty(at(mark.y, i), 3)})`;
    return [{ mark, position: pretty(at(mark.n, i)), text, point: pixelOf(area, mark, i) }];
  });
  return readingOf('n', samples);
}

/** Long curves are thinned, each to its own positions, so a row states any that differs from the heading's. */
function readingOf(quantity: string, samples: Sample[]): Reading {
  const first = samples[0]?.position;
  const rows = samples.map(({ position, ...row }) =>
    position === first ? row : { ...row, text: `${row.text} at ${position}` },
  );
  return { heading: first === undefined ? '' : `${quantity} = ${first}`, rows };
}

/** A cell of the stability map has either a value or a state. The legend has an entry for each state. */
function readCell({ chart, area, marks }: Readable, image: LoadedMark, pointer: Point): Reading {
  const { column, row } = cellAt(image, area, pointer);
  const index = row * image.x.length + column;
  const centre = (axis: Axis, value: number): string => positionName(axis, value) ?? pretty(value, 3);
  const across = `${chart.x.label} = ${centre(chart.x, at(image.x, column))}`;
  const up = `${chart.y.label} = ${centre(chart.y, at(image.y, row))}`;
  const heading = `${across}, ${up}`;
  const value = at(image.z, index);
  if (!Number.isNaN(value)) return { heading, rows: [{ mark: image, text: pretty(value, 3) }] };
  const state = marks.find(({ role }) => role === 'states')?.z[index];
  const entry = marks.find(({ role }) => role === `state${state}`);
  return { heading, rows: entry ? [{ mark: { ...entry, name: entry.legend }, text: '' }] : [] };
}
