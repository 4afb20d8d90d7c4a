// A chart in words. It reads off what is drawn, and computes nothing.

import { at } from '../net/message.ts';
import { pretty } from '../ui/format.ts';
import { indexOfLeast } from '../ui/least.ts';
import { nameOf } from './content.ts';
import { unfolds } from './drawing.ts';
import { type ChartData, cellText, heightText, isFlag, isPlanar, positionText, type Series } from './series.ts';

const MOST_SERIES = 12;
/** A series with no more points than this is read out whole. */
const MOST_LISTED = 8;
/** Where a longer curve is read, as shares of its length. Most of the change is early. */
const READ_AT = [0, 0.1, 0.25, 0.5, 1];
const DIGITS = 3;

const brief = (value: number): string => pretty(value, DIGITS);
const indexOfLowest = (values: Float32Array): number => indexOfLeast(values, (value) => value);
const indexOfHighest = (values: Float32Array): number => indexOfLeast(values, (value) => -value);

/** Returns a sentence for the axes, and one for each series. */
export function summarise(data: ChartData): string[] {
  const sentences = data.series.slice(0, MOST_SERIES).map((series) => `${series.label}: ${describe(data, series)}.`);
  if (data.series.length > MOST_SERIES) sentences.push(`The table has ${data.series.length - MOST_SERIES} more.`);
  return [`${nameOf(data)}.`, ...sentences];
}

function describe(data: ChartData, series: Series): string {
  const { kind, role, name, x, y, states } = series;
  if (states) return describeStates(series.z, states);
  if (kind === 'image') return describeCells(data, series);
  if (isFlag(series)) {
    const flagged = [...x].filter((_, i) => !Number.isNaN(at(y, i)));
    return `at ${flagged.map((position) => positionText(data.x, position, DIGITS)).join(', ')}`;
  }
  if (kind === 'level') return `level at ${brief(at(y, 0))}`;
  if (kind === 'edge' || y.length === 0) {
    return `${role === 'window' ? 'from' : 'at'} ${positionText(data.x, at(x, 0), DIGITS)}`;
  }
  const isLonePoint = x.length === 1 && !name;
  return isPlanar(data, series) || isLonePoint ? describePoints(series) : describeHeights(data, series);
}

function describeStates(cells: Float32Array, states: Record<number, string>): string {
  const count = (state: number): number => cells.filter((cell) => cell === state).length;
  const counts = Object.entries(states).map(([state, name]) => `${name} in ${count(Number(state))}`);
  return `of ${cells.length} cells, ${counts.join(', ')}`;
}

function describeCells(data: ChartData, series: Series): string {
  const { x, y, z } = series;
  if (indexOfLowest(z) < 0) return 'no values';
  const cell = (i: number): string => {
    const across = positionText(data.x, at(x, i % x.length), DIGITS);
    const up = positionText(data.y, at(y, Math.floor(i / x.length)), DIGITS);
    return `${cellText(series, i, DIGITS)} at (${across}, ${up})`;
  };
  return `lowest ${cell(indexOfLowest(z))}, highest ${cell(indexOfHighest(z))}`;
}

function rangeText(values: Float32Array): string {
  return `${brief(at(values, indexOfLowest(values)))} to ${brief(at(values, indexOfHighest(values)))}`;
}

function describePoints(series: Series): string {
  const { kind, x, y, n } = series;
  const point = (i: number): string => `(${brief(at(x, i))}, ${brief(at(y, i))})`;
  const last = y.findLastIndex(Number.isFinite);
  if (last <= 0) return `at ${point(0)}`;
  if (kind === 'dots') return `${x.length} points, from ${rangeText(x)} across and ${rangeText(y)} up`;
  const path = `from ${point(0)} to ${point(last)}`;
  return unfolds(series) ? `${path} at n = ${pretty(at(n, last))}` : path;
}

function describeHeights(data: ChartData, { kind, x, y, z }: Series): string {
  const last = y.findLastIndex(Number.isFinite);
  if (last < 0) return 'no values';
  const height = (i: number): string => heightText(data.y, at(y, i), DIGITS);
  if (kind === 'line' && y.every((value) => value === y[0])) return `level at ${height(0)}`;
  const reading = (i: number): string => {
    const value = kind === 'band' ? `${height(i)} to ${brief(at(z, i))}` : height(i);
    return `${value} at ${positionText(data.x, at(x, i), DIGITS)}`;
  };
  if (x.length <= MOST_LISTED) return Array.from(x, (_, i) => reading(i)).join(', ');

  const indices = READ_AT.map((share) => {
    const wanted = at(x, 0) + share * (at(x, last) - at(x, 0));
    return indexOfLeast(x, (position, i) => (Number.isFinite(at(y, i)) ? Math.abs(position - wanted) : Number.NaN));
  });
  const readings = [...new Set(indices)].map(reading);
  if (kind === 'band') return readings.join(', ');
  for (const [word, i] of Object.entries({ highest: indexOfHighest(y), lowest: indexOfLowest(y) })) {
    // The ends have been read already.
    if (i > 0 && i < last) readings.push(`${word} ${reading(i)}`);
  }
  return readings.join(', ');
}
