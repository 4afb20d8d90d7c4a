// Says which blocks an experiment has. Each parameter names its block where the engine declares it.

import type { Experiment, Shape } from '../net/protocol.gen.ts';
import { fieldsOf } from '../state/catalogue.ts';
import { shapeAt } from '../state/parameters.ts';

export const PROBLEM = 'Problem';
export const FILTERS = 'Filters';

/** These are about the whole experiment, so the diagram does not draw them. */
export const OUTER_BLOCKS = [PROBLEM, 'Run', 'Changes', 'Sweep'];

export function scenarioFields(experiment: Experiment): Shape[] {
  return fieldsOf(shapeAt(experiment, 'scenario'), experiment.scenario);
}

/** Returns the blocks of the scenario, and then that of the filters. */
export function diagramBlocks(experiment: Experiment): string[] {
  return [...new Set(scenarioFields(experiment).flatMap(({ block }) => block ?? [])), FILTERS];
}

/** Returns the block in which a parameter, or a part of one, is edited. */
export function blockOf(experiment: Experiment, path: string): string {
  const [outer = '', inner] = path.split('.');
  return shapeAt(experiment, `${outer}.${inner}`).block ?? shapeAt(experiment, outer).block ?? PROBLEM;
}
