// Changes to the filters that are typed rules. Each alters the draft that the store hands to an edit.

import type { Experiment, Frame, TypedRule } from '../net/protocol.gen.ts';
import { round } from '../ui/format.ts';
import { type AccessSource, accessTo } from './access.ts';
import { removeEvents } from './edits.ts';
import type { Lab } from './lab.ts';
import type { State } from './store.ts';
import { removeSwept, sweptParameters } from './sweep.ts';

/** The texts of a rule, in the order in which they run. */
export const RULE_FIELDS = ['setup', 'output', 'update'] as const;
export type RuleField = (typeof RULE_FIELDS)[number];

/** Why the plots are out of date while a rule has a fault. */
export const RULE_AT_FAULT = 'This is the last good picture';

/** Returns a filter if it is a typed rule. */
export function ruleAt({ filters }: Experiment, index: number | undefined): TypedRule | undefined {
  const filter = filters[index ?? -1];
  return filter?.algorithm === 'rule' ? filter : undefined;
}

/** Returns the filter that the lab's fault is in, if that is a typed rule. */
export function faultyRule({ fault, store }: Lab): number | undefined {
  const filter = Number(/^filters\.(\d+)/.exec(fault?.path ?? '')?.[1]);
  return ruleAt(store.state.experiment, filter) ? filter : undefined;
}

/** A rule can change a filter and its step, so it is locked with either of them. */
export function areRulesLocked(lab: AccessSource): boolean {
  return accessTo(lab, 'filters').locked || accessTo(lab, 'step').locked;
}

export function parameterPath(filter: number, name: string): string {
  return `filters.${filter}.parameters.${name}`;
}

/** Shows a filter's rule in the editor, and its curves in the plots. */
function openEditor({ view }: State, filter: number): void {
  const hidden = view.hidden?.filter((other) => other !== filter);
  view.hidden = hidden?.length ? hidden : undefined;
  view.editor = filter;
  view.focus = filter;
}

/** Adds a copy of a rule, and opens it. */
export function addRule(state: State, rule: TypedRule): void {
  const { filters } = state.experiment;
  filters.push(structuredClone(rule));
  openEditor(state, filters.length - 1);
}

/** Returns a rule to start from. It is LMS, with a safe step that no other filter has. */
export function starterRule(frame: Frame): TypedRule {
  const limit = frame.settings.limits.find(({ name }) => name === '2/tr R');
  let mu = round((limit?.value || 0.1) / 10, 1);
  while (frame.filters.some(({ step }) => step === mu)) mu = round(mu / 3, 1);
  return { algorithm: 'rule', parameters: { mu }, update: 'w = w + mu*conj(e)*x;' };
}

/** Reports whether editRule can open a filter. */
export function hasRule(experiment: Experiment, frame: Frame | undefined, filter: number): boolean {
  return ruleAt(experiment, filter) !== undefined || frame?.filters[filter]?.rule !== undefined;
}

/** Opens a filter's rule. An algorithm of the catalogue first becomes a typed rule that gives the same numbers. */
export function editRule(state: State, frame: Frame | undefined, filter: number): void {
  const { experiment } = state;
  const stated = frame?.filters[filter]?.rule;
  if (stated && !ruleAt(experiment, filter)) {
    experiment.filters[filter] = { ...structuredClone(stated), algorithm: 'rule' };
    redirectToParameters(state, filter, Object.keys(stated.parameters ?? {}));
  }
  if (ruleAt(experiment, filter)) openEditor(state, filter);
}

/** Points a filter's events and sweep at its rule's parameters. Those on any other setting are dropped. */
function redirectToParameters(state: State, filter: number, names: string[]): void {
  const prefix = `filters.${filter}.`;
  const isOfFilter = (path: string): boolean => path.startsWith(prefix);
  const isLost = (path: string): boolean => isOfFilter(path) && !names.includes(path.split('.')[2] ?? '');
  removeUses(state, isLost);
  const events = state.experiment.events ?? [];
  for (const use of [...events, ...sweptParameters(state.experiment)]) {
    if (isOfFilter(use.parameter)) use.parameter = parameterPath(filter, use.parameter.slice(prefix.length));
  }
}

/** Removes the events, and the sweep, on some paths. */
function removeUses(state: State, isUnwanted: (path: string) => boolean): void {
  const { experiment } = state;
  removeEvents(state, isUnwanted);
  removeSwept(experiment, isUnwanted);
}

export function setRuleText(rule: TypedRule, field: RuleField, text: string): void {
  if (field === 'update') rule.update = text;
  else rule[field] = text || undefined;
}

/** Returns a value that is likely to work for a parameter, going by how textbooks use its name. */
function firstValueOf(name: string): number {
  if (/^mu/.test(name)) return 0.01;
  if (/^(eps|delta|rho)/.test(name)) return 0.001;
  if (/^lambda/.test(name)) return 0.99;
  return 1;
}

export function addParameter(rule: TypedRule, name: string): void {
  rule.parameters = { ...rule.parameters, [name]: firstValueOf(name) };
}

/** Removes a parameter with its events and its sweep. */
export function removeParameter(state: State, filter: number, name: string): void {
  delete ruleAt(state.experiment, filter)?.parameters?.[name];
  removeUses(state, (path) => `${path}.`.startsWith(`${parameterPath(filter, name)}.`));
}
