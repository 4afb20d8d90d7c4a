// Reads and changes an experiment's sweep, which varies one parameter or two.

import type { Experiment, SweptParameter } from '../net/protocol.gen.ts';
import { definition, type Tree, variantOf } from './catalogue.ts';
import { readParameter, resizeStart, writeParameter } from './parameters.ts';

/** Returns the objects that name the swept parameters. Changing them changes the sweep. */
export function sweptParameters({ sweep }: Experiment): SweptParameter[] {
  if (!sweep) return [];
  return sweep.second ? [sweep, sweep.second] : [sweep];
}

/** Stops sweeping some parameters. If only the first goes, the second takes its place. */
export function removeSwept(experiment: Experiment, isUnwanted: (path: string) => boolean): void {
  const kept = sweptParameters(experiment).filter(({ parameter }) => !isUnwanted(String(parameter)));
  const [first, second] = kept;
  experiment.sweep = first && { parameter: first.parameter, values: first.values, second };
}

/** The union that each of these fields chooses a variant of. */
const UNION_BY_KEY: Record<string, string> = { algorithm: 'Algorithm', kind: 'Scenario' };

/** Splits a path into that of the object which holds the parameter, and its name there. */
function split(path: string): [owner: string, name: string] {
  const dot = path.lastIndexOf('.');
  return [path.slice(0, Math.max(0, dot)), path.slice(dot + 1)];
}

/** Returns the path of all that is replaced when a parameter is set. */
function replacedBy(path: string): string {
  const [owner, name] = split(path);
  return UNION_BY_KEY[name] ? owner : path;
}

/** Gives the experiment the values of one case, by path, as the engine does: a whole object before any part of it. */
export function setSweptValues(experiment: Experiment, values: Map<string, unknown>): void {
  const outermostFirst = [...values].sort(([a], [b]) => replacedBy(a).length - replacedBy(b).length);
  for (const [path, value] of outermostFirst) {
    writeParameter(experiment, path, structuredClone(value));
    dropFieldsOfOtherVariant(experiment, path);
  }
  const taps = values.get('taps');
  if (typeof taps === 'number' && !values.has('start')) resizeStart(experiment, taps);
}

/** After a change of algorithm or of kind, only the fields that the new one has too carry over. */
function dropFieldsOfOtherVariant(experiment: Experiment, path: string): void {
  const [owner, key] = split(path);
  const union = UNION_BY_KEY[key];
  if (!union) return;
  const object = readParameter(experiment, owner) as Tree;
  const names = definition(variantOf(union, object)?.of).fields.map(({ name }) => name);
  for (const name of Object.keys(object)) {
    if (name !== key && !names.includes(name)) delete object[name];
  }
}
