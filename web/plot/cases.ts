// Loads a case of a sweep from the plot of a result against a setting. The sweep itself stays as it is.

import type { Cases, Experiment, Setting } from '../net/protocol.gen.ts';
import { sameJson } from '../state/json.ts';
import type { Lab } from '../state/lab.ts';
import { readParameter } from '../state/parameters.ts';
import { setSweptValues } from '../state/sweep.ts';
import { indexOfLeast } from '../ui/least.ts';
import type { Area, Point } from '../ui/scale.ts';
import type { DrawnChart } from './actions.ts';
import type { Cell } from './reading.ts';

/** Returns the nearest column to a pixel, and the nearest case in that column. */
export function caseAt({ x, y = [], up }: Cases, area: Area, pixel: Point): Cell {
  const column = indexOfLeast(x, (position) => Math.abs(area.x.to(position) - pixel[0]));
  const gap = (row: number): number => {
    const height = y[row * x.length + column];
    // A case that has no value is marked at the top, if it is marked at all.
    return Math.abs((typeof height === 'number' ? area.y.to(height) : area.top) - pixel[1]);
  };
  return { column, row: up ? indexOfLeast([...up.values.keys()], gap) : 0 };
}

/** Returns the index of the next value, forwards or backwards, from the one that the experiment has. */
function indexAfter(experiment: Experiment, { parameter, values }: Setting, step: number): number {
  const own = readParameter(experiment, parameter);
  const index = values.findIndex((value) => sameJson(value, own));
  if (index >= 0) return clampTo(values, index + step);
  if (typeof own !== 'number') return 0;
  // The experiment's value lies between two of the sweep's, or beyond them.
  const below = values.findLastIndex((value) => Number(value) < own);
  return clampTo(values, step > 0 ? below + 1 : below);
}

const clampTo = (values: unknown[], index: number): number => Math.max(0, Math.min(index, values.length - 1));

/** Returns the case to which an arrow key leads. The direction is on the screen, so up is negative. */
export function neighbouringCase(experiment: Experiment, { across, up }: Cases, [dx, dy]: Point): Cell {
  return { column: indexAfter(experiment, across, dx), row: up ? indexAfter(experiment, up, -dy) : 0 };
}

export function loadCase({ store }: Lab, { across, up }: Cases, { column, row }: Cell): void {
  const values = new Map([[across.parameter, across.values[column]]]);
  if (up) values.set(up.parameter, up.values[row]);
  store.change(({ experiment }) => setSweptValues(experiment, values));
}

export function describeLoadedCase({ lab }: DrawnChart): string {
  return lab.frame?.case ? `Loaded ${lab.frame.case}` : '';
}
