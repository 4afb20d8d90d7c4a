// A chart's numbers as tables.

import { at } from '../net/message.ts';
import type { Table } from '../net/protocol.gen.ts';
import { nameOf } from './content.ts';
import { unfolds } from './drawing.ts';
import { type ChartData, cellText, heightText, isFlag, isPlanar, positionText, type Series } from './series.ts';

/** This is enough for the taps of a usual filter and for the stability map. An export has every point. */
const MOST_POINTS = 64;

export interface CaptionedTable extends Table {
  caption?: string;
}

interface Column {
  heading: string;
  cells: string[];
}

/** Single marks and lines across the chart are left to the summary. */
export function tablesOf(data: ChartData): CaptionedTable[] {
  const images = data.series.filter(({ kind }) => kind === 'image');
  const curves = data.series.filter(
    ({ kind, name, x, y }) => kind !== 'image' && x.length === y.length && (x.length > 1 || name),
  );
  return [...imageTables(data, images), ...curveTables(data, curves)];
}

/** Returns evenly spaced indices below count, with the first and the last. */
function listedIndices(count: number): number[] {
  const length = Math.min(count, MOST_POINTS);
  return Array.from({ length }, (_, i) => Math.round((i * (count - 1)) / Math.max(1, length - 1)));
}

function thinningNote(listed: number, drawn: number): string {
  return listed < drawn ? ` (${listed} of ${drawn} points)` : '';
}

/** The images of a chart fill each other's gaps, so they make one table. */
function imageTables(data: ChartData, images: Series[]): CaptionedTable[] {
  if (!images[0]) return [];
  const { x, y, z } = images[0];
  const columns = listedIndices(x.length);
  const rows = listedIndices(y.length);
  const cell = (i: number): string => images.map((image) => cellText(image, i)).join('') || '–';
  const note = thinningNote(columns.length * rows.length, z.length);
  const table: CaptionedTable = {
    caption: `${data.z?.label}, by ${data.y.label} down and ${data.x.label} across${note}`,
    head: [data.y.label, ...columns.map((column) => positionText(data.x, at(x, column), 3))],
    rows: rows.map((row) => [
      positionText(data.y, at(y, row), 3),
      ...columns.map((column) => cell(row * x.length + column)),
    ]),
  };
  return [table];
}

/** Curves that are drawn at the same positions share a table. */
function curveTables(data: ChartData, curves: Series[]): CaptionedTable[] {
  const groups = new Map<string, { columns: Column[]; points: number }>();
  for (const curve of curves) {
    const points = curve.x.length;
    const positions = positionColumn(data, curve);
    const key = JSON.stringify([points, positions]);
    const group = groups.get(key) ?? { columns: [positions], points };
    group.columns.push(...valueColumns(data, curve));
    groups.set(key, group);
  }
  return [...groups.values()].map(({ columns, points }) => {
    const rows = listedIndices(points).map((_, row) => columns.map(({ cells }) => cells[row] ?? ''));
    const head = columns.map(({ heading }) => heading);
    return { caption: nameOf(data) + thinningNote(rows.length, points), head, rows };
  });
}

/** Returns the column that heads the rows. */
function positionColumn(data: ChartData, curve: Series): Column {
  const indices = listedIndices(curve.x.length);
  if (!isPlanar(data, curve)) {
    return { heading: data.x.label, cells: indices.map((i) => positionText(data.x, at(curve.x, i))) };
  }
  if (unfolds(curve)) return { heading: 'sample n', cells: indices.map((i) => String(at(curve.n, i))) };
  return { heading: 'point', cells: indices.map((i) => String(i + 1)) };
}

function valueColumns(data: ChartData, curve: Series): Column[] {
  const { label, kind, x, y, z } = curve;
  const column = (heading: string, values: Float32Array): Column => ({
    heading,
    cells: listedIndices(x.length).map((i) => heightText(data.y, at(values, i))),
  });
  if (isFlag(curve)) {
    return [{ heading: label, cells: listedIndices(x.length).map((i) => (Number.isNaN(at(y, i)) ? 'no' : 'yes')) }];
  }
  if (curve.role === 'cases' && z.length > 0) return [column(label, y), column(`${label}: standard error`, z)];
  if (kind === 'band') return [column(`${label}: low`, y), column(`${label}: high`, z)];
  if (!isPlanar(data, curve)) return [column(label, y)];
  const columns = [column(`${label}: ${data.x.label}`, x), column(`${label}: ${data.y.label}`, y)];
  if (data.z && z.length > 0) columns.push(column(`${label}: ${data.z.label}`, z));
  return columns;
}
