// Works out what a parameter's box takes besides numbers: names for a step, and hertz for a frequency.

import type { Terms } from '../ui/number-entry.ts';
import type { Lab } from './lab.ts';
import { shapeAt } from './parameters.ts';

/** A step, or a bound on one such as muMax, in an algorithm or among the parameters of a rule. */
const STEP_PATH = /^filters\.\d+\.(parameters\.)?mu\w*$/;

export function stepTerms(lab: Lab): Terms | undefined {
  const names = lab.frameIsOfOtherSetup ? undefined : lab.frame?.stepNames;
  return names && { names };
}

/** Returns the sample rate in hertz, or 0 if there is none. A recording's comes before the experiment's own. */
export function sampleRate({ frame, store }: Lab): number {
  return frame?.recordedRate ?? store.state.experiment.rate ?? 0;
}

export function termsAt(lab: Lab, path: string): Terms | undefined {
  if (STEP_PATH.test(path)) return stepTerms(lab);
  // An entry of a list has the list's unit.
  const { unit } = shapeAt(lab.store.state.experiment, path.replace(/\.\d+$/, ''));
  if (unit === 'Hz') return { rate: 1 };
  return unit ? { rate: sampleRate(lab) } : undefined;
}
