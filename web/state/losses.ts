// Works out what a change has removed, so that the page can say so whichever control made the change.

import type { Shape } from '../net/protocol.gen.ts';
import { definition, experimentShape, isTree, itemNoun, shapeOfPart, type Tree, variantOf } from './catalogue.ts';
import { describeSwitch } from './convention.ts';
import { sameJson } from './json.ts';
import { hasSharedScale } from './step-sizes.ts';
import type { State } from './store.ts';

/** Returns a sentence that names what was in one state and is gone from the next, or undefined if nothing is. */
export function describeLoss(before: State, after: State): string | undefined {
  const losses = new Set(lostValues(experimentShape, before.experiment, after.experiment));
  if (stepsWereMerged(before, after)) losses.add('the separate step sizes');
  // So much goes with a problem that a list of it would cover the controls.
  const isNewProblem = before.experiment.scenario.kind !== after.experiment.scenario.kind;
  if (isNewProblem && losses.size > 0) return 'That change removed the old problem’s settings.';
  const sentences = newRules(before, after).map((label) => `${label} is now a rule that you can edit.`);
  const switched = describeSwitch(before.experiment, after.experiment);
  if (switched) sentences.push(switched);
  if (losses.size > 0) sentences.push(`That change removed ${new Intl.ListFormat('en-GB').format(losses)}.`);
  return sentences.join(' ') || undefined;
}

/** Names the algorithms that have become typed rules. */
function newRules({ experiment: { filters } }: State, after: State): string[] {
  if (filters.length !== after.experiment.filters.length) return [];
  return filters
    .filter(({ algorithm }, i) => algorithm !== 'rule' && after.experiment.filters[i]?.algorithm === 'rule')
    .map((filter) => variantOf('Algorithm', filter)?.label ?? filter.algorithm);
}

function lostValues(shape: Shape, before: unknown, after: unknown): string[] {
  if (before === undefined || before === null) return [];
  if (Array.isArray(before) && shape.item?.of) return lostItems(shape, before, Array.isArray(after) ? after : []);
  if (after === undefined) return [`“${shape.label}”`];
  if (Array.isArray(before)) return wasCutShort(before, after) ? [`the end of “${shape.label}”`] : [];
  if (!isTree(before) || !isTree(after)) return [];
  if (shape.type === 'named') return lostNames(before, after);
  if (!shape.of) return [];

  const { key } = definition(shape.of);
  if (key && before[key] !== after[key]) {
    // An algorithm that becomes a rule keeps its settings, as the rule's parameters.
    const hadSettings = Object.keys(before).length > 1 && after[key] !== 'rule';
    return hadSettings ? [`the settings of the old ${shape.of.toLowerCase()}`] : [];
  }
  return Object.keys(before).flatMap((name) => lostValues(shapeOfPart(shape, before, name), before[name], after[name]));
}

function lostNames(before: Tree, after: Tree): string[] {
  const lost = Object.keys(before).filter((name) => !Object.hasOwn(after, name));
  return lost.map((name) => `the parameter ${name}`);
}

/** Compares two lists of objects, such as filters or events. */
function lostItems(shape: Shape, before: unknown[], after: unknown[]): string[] {
  const count = before.length - after.length;
  if (count === 1) return [`one ${itemNoun(shape)}`];
  if (count > 1) return [`${count} ${itemNoun(shape)}s`];
  return before.flatMap((item, i) => lostValues(shape.item as Shape, item, after[i]));
}

/** Reports whether a list of numbers has lost entries from its end that were not all zero. */
function wasCutShort(before: unknown[], after: unknown): boolean {
  if (!Array.isArray(after) || !sameJson(before.slice(0, after.length), after)) return false;
  return before.slice(after.length).some((entry) => entry !== 0);
}

/** Steps that are equal but keep their own sliders have not been merged. */
function stepsWereMerged(before: State, after: State): boolean {
  const countSteps = ({ experiment }: State): number =>
    new Set(experiment.filters.filter(hasSharedScale).map(({ mu }) => mu)).size;
  const keptApart = after.view.unlinked || after.view.separate?.length;
  const sameFilters = before.experiment.filters.length === after.experiment.filters.length;
  return sameFilters && !keptApart && countSteps(after) < countSteps(before);
}
