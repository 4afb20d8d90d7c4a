// Finds the user's recordings in an experiment, so that the choices which put them there can be changed.

import type { Experiment } from '../net/protocol.gen.ts';
import { readParameter } from '../state/parameters.ts';
import { type Clip, ownClips } from './clips.ts';
import { ROLES, type Role } from './usage.ts';

/** Clips in one role, as the preview's controls describe them. */
export interface Placement {
  /** A key of ROLES. */
  role: string;
  x: Clip;
  moreInputs?: Clip[];
  d?: Clip;
  delay?: number;
  removeMean?: boolean;
}

/** Returns a placement for each role in which the experiment has one of the user's own recordings. */
export function placementsIn(experiment: Experiment): Placement[] {
  const read = (path: string): unknown => readParameter(experiment, `scenario.${path}`);
  return Object.entries<Role>(ROLES).flatMap(([role, { scenario, field }]): Placement[] => {
    if (scenario !== experiment.scenario.kind) return [];
    const [x] = ownClips(read(field ?? 'x'));
    if (!x) return [];
    if (field) return [{ role, x, removeMean: Boolean(read(`${field}.removeMean`)) }];
    const [d] = ownClips(read('d'));
    // The controls could not show a d that is typed in, or is one of the lab's own recordings.
    if (!d && read('d') !== undefined) return [];
    const moreInputs = ownClips(read('moreInputs'));
    const delay = read('delay') as number | undefined;
    return [{ role, x, moreInputs, d, delay, removeMean: Boolean(read('removeMean')) }];
  });
}
