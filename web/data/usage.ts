// How chosen signals become an experiment.

import { write } from '../catalogue.ts';
import { setScenario } from '../edits.ts';
import type { State } from '../store.ts';
import type { Clip } from './clips.ts';

/** The places where a recording can go, by scenario and field. */
export const ROLES = {
  recorded: 'x and d, as they are',
  'identify input': 'the input of a simulated plant',
  'identify plant': 'the plant to identify',
  'cancel signal': 'a signal under simulated interference',
  'cancel interference': 'the interference, or the far end of an echo',
  'cancel path': 'the path of an echo',
};
export type Role = keyof typeof ROLES;

const LONGEST_FILTER = 2048;
/** Two taps do nothing that can be heard. */
const TAPS_FOR_SOUND = 128;

export interface Usage {
  role: Role;
  x: Clip;
  d?: Clip;
  delay?: number;
  removeMean: boolean;
  samples: number;
  isSound: boolean;
}

export const isResponse = (role: Role): boolean => role.endsWith('plant') || role.endsWith('path');

/** Changes the state as it was before the files came. What the user had set up stays, where it still makes sense. */
export function use(state: State, { role, x, d, delay, removeMean, samples, isSound }: Usage): void {
  const [kind = '', field] = role.split(' ');
  const { experiment, view } = state;
  const { taps } = experiment;
  const fresh = experiment.scenario.kind !== kind;
  if (fresh) setScenario(state, undefined, kind);
  if (isResponse(role)) {
    write(experiment, `scenario.${field}`, x);
    experiment.taps = Math.min(samples, LONGEST_FILTER);
    experiment.start = undefined;
  } else {
    if (field) write(experiment, `scenario.${field}`, { samples: x, removeMean: removeMean || undefined });
    else Object.assign(experiment, { scenario: { kind, x, d, delay, removeMean: removeMean || undefined } });
    experiment.samples = experiment.runs = experiment.window = view.ranges = view.at = undefined;
    experiment.events = experiment.events?.filter(({ at = 0 }) => at < samples);
    if (fresh) experiment.taps = taps;
    if (fresh || !view.panels) view.panels = ['waveforms', 'learning', 'taps'];
  }
  const short = (experiment.taps ?? 2) <= 2 && isSound && (fresh || kind !== 'recorded') && !isResponse(role);
  if (short) Object.assign(experiment, { taps: TAPS_FOR_SOUND, start: undefined });
  // Descent needs the modes of a long filter, and LMS at an old step would only diverge.
  if (short || (isResponse(role) && samples > TAPS_FOR_SOUND)) {
    experiment.filters = [{ algorithm: 'nlms' }];
    experiment.events = experiment.sweep = view.hidden = view.focus = undefined;
  }
}
