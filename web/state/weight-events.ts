// The events that clear, freeze and release weights.

import type { Experiment } from '../net/protocol.gen.ts';
import { timeOf } from './events.ts';

export type WeightAction = 'clear' | 'freeze' | 'release';

/** The parameter that stands for the weights of every filter. */
export const ALL_WEIGHTS = 'weights';

export function isWeightsPath(parameter: string): boolean {
  return /^(filters\.\d+\.)?weights$/.test(parameter);
}

/** Returns whether the weights of any filter are frozen at sample n. */
export function isFrozenAt(experiment: Experiment, n: number): boolean {
  const switches = (experiment.events ?? [])
    .filter((event) => timeOf(event) <= n && (event.value === 'freeze' || event.value === 'release'))
    .sort((a, b) => timeOf(a) - timeOf(b));
  return experiment.filters.some((_, index) => {
    const paths = [ALL_WEIGHTS, `filters.${index}.weights`];
    return switches.findLast((event) => paths.includes(event.parameter))?.value === 'freeze';
  });
}

/** Acts on every filter's weights at a sample. It takes the place of an event there that it repeats or undoes. */
export function actOnWeights(experiment: Experiment, action: WeightAction, at: number): void {
  const others = (experiment.events ?? []).filter((event) => {
    const isSameKind = (event.value === 'clear') === (action === 'clear');
    return !(event.parameter === ALL_WEIGHTS && timeOf(event) === at && isSameKind);
  });
  experiment.events = others;
  const isNeeded = action === 'clear' || isFrozenAt(experiment, at) === (action === 'release');
  if (isNeeded) others.push({ at, parameter: ALL_WEIGHTS, value: action });
  if (others.length === 0) experiment.events = undefined;
}
