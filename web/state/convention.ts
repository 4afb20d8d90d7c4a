// Textbooks write the step of SD, LMS and the sign rules as μ or as 2μ. An experiment says which it follows.

import type { Algorithm, Experiment } from '../net/protocol.gen.ts';
import { sweptParameters } from './sweep.ts';

type Convention = Experiment['convention'];

const FOLLOWERS = ['sd', 'lms', 'sign-error', 'sign-data', 'sign-sign'];

/** Reports whether the meaning of a filter's μ depends on the convention. */
export function followsConvention(filter: Algorithm | undefined): boolean {
  return FOLLOWERS.includes(filter?.algorithm ?? '');
}

/** Returns the step divided by μ. */
function factorOf(convention: Convention): number {
  return convention === '2mu' ? 2 : 1;
}

/** Multiplies a range that is written as text. It undoes an earlier change the other way. */
function scaledRange(text: string, ratio: number): string {
  const [, factor, range] = /^(0\.5|2)\*\[([^[\]]*)\]$/.exec(text) ?? [];
  return range !== undefined && Number(factor) * ratio === 1 ? range : `${ratio}*[${text}]`;
}

/** Changes the convention and keeps the same filters, by halving or doubling each μ that depends on it. */
export function setConvention(experiment: Experiment, convention: Convention): void {
  const ratio = factorOf(experiment.convention) / factorOf(convention);
  const scaled = (value: unknown): unknown => (typeof value === 'number' ? ratio * value : value);
  const scaleFilter = (filter: unknown): unknown => {
    const given = filter as Algorithm | undefined;
    if (given && followsConvention(given) && 'mu' in given) Object.assign(given, { mu: scaled(given.mu) });
    return filter;
  };
  /** An event or a sweep may give a step, a whole filter or a list of filters. */
  const scaledAt = (path: string | undefined, value: unknown): unknown => {
    const [, index, isStep] = /^filters\.(\d+)(\.mu)?$/.exec(path ?? '') ?? [];
    if (isStep) return followsConvention(experiment.filters[Number(index)]) ? scaled(value) : value;
    if (index) return scaleFilter(value);
    return path === 'filters' && Array.isArray(value) ? value.map(scaleFilter) : value;
  };
  const { filters } = experiment;
  const events = experiment.events ?? [];
  for (const filter of filters) scaleFilter(filter);
  for (const event of events) event.value = scaledAt(event.parameter, event.value);
  for (const swept of sweptParameters(experiment)) {
    const { parameter, values } = swept;
    if (Array.isArray(values)) swept.values = values.map((value) => scaledAt(parameter, value));
    else if (scaledAt(parameter, 1) !== 1) swept.values = scaledRange(String(values), ratio);
  }
  experiment.convention = convention;
}

/** Returns a sentence on what a change of convention did, or undefined if there was none. */
export function describeSwitch(before: Experiment, after: Experiment): string | undefined {
  const factor = factorOf(after.convention);
  if (factor === factorOf(before.convention)) return undefined;
  const rule = `SD, LMS and the sign rules now step by ${factor === 2 ? '2μ' : 'μ'}.`;
  if (!after.filters.some(followsConvention)) return `${rule} This experiment has none of them.`;
  return `${rule} Their μ was ${factor === 2 ? 'halved' : 'doubled'}, so the filters are the same.`;
}

/** Returns what an empty box for a step stands for, if the convention makes that differ from the declared default. */
export function defaultStepText({ convention, filters }: Experiment, path: string): string | undefined {
  const [, index] = /^filters\.(\d+)\.mu$/.exec(path) ?? [];
  const algorithm = filters[Number(index)]?.algorithm;
  return convention === '2mu' && (algorithm === 'sd' || algorithm === 'lms') ? '0.05/tr R' : undefined;
}
