// What a chart shows, as named series of numbers, for its summary and its tables.

import { at, type LoadedMark, marksOf } from '../net/message.ts';
import type { Axis, Chart, FilterInfo } from '../net/protocol.gen.ts';
import { pretty } from '../ui/format.ts';
import { type ChartWithAxes, type Content, visibleMarks, withAxes } from './content.ts';
import { unfolds } from './drawing.ts';

export interface Series extends LoadedMark {
  label: string;
  /** For cells that are in one of a few states, the name of each state. */
  states?: Record<number, string>;
}

export interface ChartData extends ChartWithAxes {
  series: Series[];
}

/** The engine draws a power of zero at this level, which is no measurement. */
const NO_POWER_DB = -400;
/** Marks with these roles only help the eye, or repeat another mark. */
const UNLISTED_ROLES = ['contour', 'through', 'axis', 'entry', 'steps', 'faint', 'zero', 'joining', 'error', 'loaded'];
/** Labels for marks that have no text of their own. */
const LABEL_BY_ROLE: Record<string, string> = {
  cloud: 'cloud',
  here: 'the present setting',
  curve: 'the surface',
  states: 'state',
};

export function dataOf(content: Content, filters: FilterInfo[]): ChartData | undefined {
  const chart = withAxes(content);
  if (!chart) return undefined;
  const series = visibleMarks(content)
    .filter(({ role = '', x, y }) => !UNLISTED_ROLES.includes(role) && x.length + y.length > 0)
    .map((mark) => ({
      ...mark,
      label: labelOf(mark, filters),
      states: mark.role === 'states' ? stateNames(chart) : undefined,
    }))
    .filter(({ label }) => label);
  return { ...chart, series };
}

function labelOf({ name, legend, text, role = '', style }: LoadedMark, filters: FilterInfo[]): string {
  if (name) return role === 'now' ? `${name} now` : name;
  const label = [legend, text].filter(Boolean).join(' ') || LABEL_BY_ROLE[role];
  if (!label) return '';
  const filter = filters.find((candidate) => candidate.style === style);
  return filter ? `${filter.name}, ${label}` : label;
}

/** The legend names state k by a mark with the role "statek". */
function stateNames(chart: Chart): Record<number, string> {
  const names: Record<number, string> = {};
  for (const { role = '', legend = '' } of marksOf(chart)) {
    const state = /^state(\d)$/.exec(role)?.[1];
    if (state) names[Number(state)] = legend;
  }
  return names;
}

/** Reports whether a series is points in the plane, rather than a height for each position. */
export function isPlanar(data: ChartData, series: Series): boolean {
  if (data.equal || data.z) return true;
  return series.kind === 'arrow' || series.role === 'cloud' || (unfolds(series) && !data.x.time);
}

/** Writes a position. Stems stand a little to the side of their whole number, so it is rounded. */
export function positionText(axis: Axis, value: number, digits = 4): string {
  return positionName(axis, value) ?? pretty(axis.whole || axis.time ? Math.round(value) : value, digits);
}

/** Reports whether a mark only flags some cases of a sweep, so that its heights say nothing. */
export function isFlag({ role, name }: LoadedMark): boolean {
  return Boolean(name) && (role === 'diverged' || role === 'unsettled');
}

/** Writes a position by its name, on an axis that has names. */
export function positionName(axis: Axis, value: number): string | undefined {
  return axis.names?.[Math.round(value)];
}

export function heightText(axis: Axis, value: number, digits = 4): string {
  return value <= NO_POWER_DB && axis.label.includes('dB') ? 'off the scale' : pretty(value, digits);
}

/** Writes the value or the state of cell i. It is empty if the cell has neither. */
export function cellText({ z, states }: Series, i: number, digits = 4): string {
  const value = at(z, i);
  return Number.isNaN(value) ? '' : (states?.[value] ?? pretty(value, digits));
}
