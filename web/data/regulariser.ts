// Chooses ε for a recording. The default, a thousandth of tr R, suits neither a short filter, whose taps are often
// all near zero at once, nor a signal with pauses. Stored experiments depend on that default, so it stays.

import type { Experiment } from '../net/protocol.gen.ts';
import { round } from '../ui/format.ts';

/** The energy in this many taps is steady enough for a smaller ε, which learns faster. */
const MANY_TAPS = 64;

/** The last value that was chosen here. Any other is the user's own. */
let chosen: number | undefined;

/** Gives NLMS and APA an ε that suits an input of some power. */
export function chooseRegularisers(experiment: Experiment, power: number): void {
  setRegularisers(experiment, power, () => true);
}

/** Makes an ε that was chosen here follow another input. */
export function updateRegularisers(experiment: Experiment, power: number): void {
  setRegularisers(experiment, power, (eps) => eps !== undefined && eps === chosen);
}

function setRegularisers({ filters, taps = 2 }: Experiment, power: number, isFree: (eps?: number) => boolean): void {
  const share = taps < MANY_TAPS ? 0.1 : 0.03;
  const eps = round(share * taps * power, 1) || undefined;
  const free = filters
    .filter((filter) => filter.algorithm === 'nlms' || filter.algorithm === 'apa')
    .filter((filter) => isFree(filter.eps));
  for (const filter of free) filter.eps = eps;
  if (free.length > 0) chosen = eps;
}
