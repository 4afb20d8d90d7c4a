// Changes to the state that touch more than one parameter. Each alters the draft that the store hands to an edit.

import type { Algorithm, Frame, List, Scenario } from '../net/protocol.gen.ts';
import { round } from '../ui/format.ts';
import { shapeOfPart } from './catalogue.ts';
import { timeOf } from './events.ts';
import { readParameter, resizeStart, writeParameter } from './parameters.ts';
import { hasSharedScale, linkableFilters, setStep, stepAt, stepPath } from './step-sizes.ts';
import type { State } from './store.ts';
import { removeSwept, sweptParameters } from './sweep.ts';
import { isWeightsPath } from './weight-events.ts';

/** The quadratic scenario starts from these when the present R and p are too large to type. */
const EXAMPLE_R: List[] = [
  [1, 0.8],
  [0.8, 1],
];
const EXAMPLE_P: List = [0.8, 0.5];

/** The engine refuses more. */
export const MOST_TAPS = 4096;
export const MOST_FILTERS = 8;
/** An added RLS filter takes the first of these that no other has. */
const FORGETTING_FACTORS = [0.99, 0.95, 0.9, 0.8, 0.999, 0.7, 0.6, 0.5];
const FILTERED_X_FORMS = [
  { plain: 'lms', filtered: 'fxlms' },
  { plain: 'nlms', filtered: 'fxnlms' },
] as const;
/** These need symbols. In any other scenario each gives way to the nearest algorithm that does not. */
const IN_PLACE_OF_EQUALISERS = new Map([
  ['dfe', 'lms'],
  ['dfe-nlms', 'nlms'],
  ['dfe-rls', 'rls'],
  ['cma', 'lms'],
]);

/** These take the places of the surface and the weights. Any other scenario has the default plots. */
const PLOTS_BY_SCENARIO: Record<string, [string, string]> = {
  equalise: ['constellation', 'channel'],
  cancel: ['waveforms', 'spectra'],
  anc: ['waveforms', 'spectra'],
  beamform: ['beam', 'weights'],
  mvdr: ['beam', 'weights'],
};

export function removeEvents({ experiment }: State, isUnwanted: (parameter: string, at: number) => boolean): void {
  const kept = experiment.events?.filter((event) => !isUnwanted(String(event.parameter), timeOf(event)));
  experiment.events = kept?.length ? kept : undefined;
}

/** Sets a step size for the whole run, and removes the events that would change it. */
export function setOnlyStep(state: State, filters: number[], mu: number): void {
  const paths = filters.map((filter) => stepPath(state.experiment, filter));
  removeEvents(state, (parameter) => paths.includes(parameter));
  setStep(state, filters, mu);
}

/** Sets the length of the run, and returns the steady-state window to the end of it. */
export function setSamples({ experiment }: State, samples: number): void {
  experiment.samples = samples;
  experiment.window = undefined;
}

/** Sets the length of the run as it was typed. It keeps the steady-state window, unless that would lie beyond the end. */
export function setSamplesKeepingWindow({ experiment }: State, samples: number | undefined): void {
  experiment.samples = samples;
  const { from = 0, to = from + 1 } = experiment.window ?? {};
  // The engine will refuse a length below 1, and a slip of the finger should not cost the window too.
  if (samples !== undefined && samples >= 1 && to > samples) experiment.window = undefined;
}

/** Returns a number of taps that some inputs can share evenly. A step of one from the present number moves on to the next. */
export function sharedEvenly(wanted: number, inputs: number, present?: number): number {
  const each = wanted / inputs;
  const direction = wanted - (present ?? wanted);
  const rounded = direction === 1 ? Math.ceil(each) : direction === -1 ? Math.floor(each) : Math.round(each);
  return inputs * Math.max(1, rounded);
}

/** Sets the number of taps, and cuts or pads the starting weights to match. */
export function setTaps(state: State, frame: Frame, taps: number): void {
  const { experiment, view } = state;
  const oldTaps = experiment.taps ?? frame.settings.taps;
  experiment.taps = taps;
  resizeStart(experiment, taps);
  // Each tap has the same power, so tr R is proportional to their number.
  if (view.holdLoad) rescaleSteps(state, frame, (mu) => round((mu * oldTaps) / taps, 6));
}

/** Changes every step size that is not normalised, in the events too. */
function rescaleSteps({ experiment }: State, frame: Frame, rescale: (mu: number) => number): void {
  for (const [i, filter] of experiment.filters.entries()) {
    // Nothing says whether a typed rule is normalised.
    if (frame.filters[i]?.normalised || filter.algorithm === 'rule') continue;
    if ('mu' in filter && filter.mu !== undefined) filter.mu = rescale(filter.mu);
    for (const event of experiment.events ?? []) {
      const isStep = event.parameter === stepPath(experiment, i);
      if (isStep && typeof event.value === 'number') event.value = rescale(event.value);
    }
  }
}

/**
 * Sets the start to from + Σ amounts[a]·basis[a]. For complex weights, a direction of the basis holds each tap's real
 * part and then its imaginary part.
 */
export function moveStart(state: State, from: List, basis: number[][], amounts: number[], complex: boolean): void {
  const components = complex ? 2 : 1;
  const moved = (tap: number, component: number): number => {
    const old = [from[tap] ?? 0].flat()[component] ?? 0;
    const index = tap * components + component;
    const shift = basis.reduce((sum, direction, axis) => sum + (direction[index] ?? 0) * (amounts[axis] ?? 0), 0);
    return shift === 0 ? old : round(old + shift, 4);
  };
  const taps = (basis[0]?.length ?? 0) / components;
  state.experiment.start = Array.from({ length: taps }, (_, tap) =>
    complex ? [moved(tap, 0), moved(tap, 1)] : moved(tap, 0),
  );
}

/** Adds a filter. The first SD or LMS joins the shared slider. A repeat of a kind differs, or its curve would be hidden. */
export function addFilter(state: State, frame: Frame, algorithm: string): void {
  const { filters } = state.experiment;
  const added = { algorithm } as Algorithm;
  if (filters.some((filter) => filter.algorithm === algorithm)) {
    Object.assign(added, differentSetting(state, frame, algorithm));
  } else if (hasSharedScale(added)) {
    added.mu = stepAt(state, frame, linkableFilters(state, frame)[0] ?? -1);
  }
  filters.push(added);
}

/** Returns a setting that none of the present filters of some kind has. */
function differentSetting(state: State, frame: Frame, algorithm: string): object {
  const { filters } = state.experiment;
  const sameKind = [...filters.keys()].filter((i) => filters[i]?.algorithm === algorithm);
  const valuesOf = (name: string): unknown[] =>
    sameKind.map((i) => readParameter(state.experiment, `filters.${i}.${name}`));
  if (algorithm === 'rls') {
    const usual = shapeOfPart({ type: 'object', of: 'RLS' }, undefined, 'forgetting').default;
    const used = valuesOf('forgetting').map((factor) => factor ?? usual);
    return { forgetting: FORGETTING_FACTORS.find((factor) => !used.includes(factor)) };
  }
  if (algorithm === 'batch') return { method: valuesOf('method').includes('white') ? undefined : 'white' };
  // A filter that was added a moment ago is not yet in the frame, but its step is in the experiment.
  const steps = [...valuesOf('mu'), ...sameKind.map((i) => stepAt(state, frame, i))];
  const smallest = Math.min(...steps.filter((mu) => typeof mu === 'number').filter((mu) => mu > 0));
  return Number.isFinite(smallest) ? { mu: round(smallest / 3, 2) } : {};
}

/** Gives a filter another algorithm, at its defaults. The events and the sweep of the old one's parameters go. */
export function replaceFilter(state: State, index: number, algorithm: string): void {
  const isOfOld = (path: string): boolean => path.startsWith(`filters.${index}.`) && !isWeightsPath(path);
  state.experiment.filters[index] = { algorithm } as Algorithm;
  removeEvents(state, isOfOld);
  removeSwept(state.experiment, isOfOld);
}

/** Removes a filter with its events and its sweep, and renumbers whatever refers to the later filters. */
export function removeFilter(state: State, removed: number): void {
  const { experiment, view } = state;
  const isOfRemoved = (path: unknown): boolean => `${path}.`.startsWith(`filters.${removed}.`);
  const renumber = (filter: number): number => (filter > removed ? filter - 1 : filter);
  const renumberPath = (path: string): string =>
    String(path).replace(/(?<=^filters\.)\d+/, (filter) => String(renumber(Number(filter))));
  const renumberList = (list?: number[]): number[] | undefined => list?.filter((i) => i !== removed).map(renumber);

  experiment.filters.splice(removed, 1);
  removeEvents(state, isOfRemoved);
  for (const event of experiment.events ?? []) event.parameter = renumberPath(event.parameter);
  removeSwept(experiment, isOfRemoved);
  for (const swept of sweptParameters(experiment)) swept.parameter = renumberPath(swept.parameter);
  view.hidden = renumberList(view.hidden);
  view.separate = renumberList(view.separate);
  view.editor = view.editor === undefined ? undefined : renumberList([view.editor])?.[0];
  view.focus = undefined;
}

/** Returns a scenario of some kind, with values for the parameters that it requires. */
function newScenario(kind: string, frame: Frame | undefined): Scenario {
  if (kind === 'recorded') return { kind, x: [1, 2, 3], d: [1, 0, 2] };
  if (kind !== 'quadratic') return { kind } as Scenario;
  const { r = EXAMPLE_R, p = EXAMPLE_P, jmin } = frame?.settings ?? {};
  return { kind, R: r, p, jmin: round(jmin ?? 0, 6) };
}

/** Changes the kind of scenario, and drops what belonged to the old one. */
export function setScenario(state: State, frame: Frame | undefined, kind: string): void {
  const { experiment, view } = state;
  // A recording has a length of its own, and is one run.
  if (kind === 'recorded' || experiment.scenario.kind === 'recorded') {
    experiment.samples = undefined;
    experiment.runs = undefined;
    experiment.window = undefined;
  }
  experiment.scenario = newScenario(kind, frame);
  experiment.taps = undefined;
  const keepsSurface = kind === 'quadratic' && frame?.settings.r !== undefined;
  if (!keepsSurface) experiment.start = undefined;
  experiment.sweep = undefined;
  view.ranges = undefined;
  removeEvents(state, (parameter) => parameter.startsWith('scenario'));
  // The quadratic scenario keeps the present R, so the steps still suit it. Any other has a different input.
  if (kind !== 'quadratic') resetSharedStep(state);
  if (kind !== 'equalise') replaceEqualisers(state);
  suitFiltersToSecondaryPath(state);
  // A landscape has no samples, so only steepest descent can work on it.
  if (kind === 'landscape') {
    experiment.filters = [{ algorithm: 'sd' }];
    experiment.events = undefined;
    view.hidden = undefined;
    view.editor = undefined;
  }
}

/** Opens the plots that show the kind of problem best. Given R and p continues the one before, and keeps its plots. */
export function suitPlotsToScenario({ experiment: { scenario }, view }: State): void {
  if (scenario.kind === 'quadratic') return;
  const own = PLOTS_BY_SCENARIO[scenario.kind];
  view.panels = own && [own[0], 'learning', own[1], 'taps'];
}

function replaceEqualisers(state: State): void {
  for (const [i, { algorithm }] of state.experiment.filters.entries()) {
    const replacement = IN_PLACE_OF_EQUALISERS.get(algorithm);
    if (replacement) replaceFilter(state, i, replacement);
  }
}

/** Gives LMS and NLMS their filtered-x forms where there is a secondary path, and their plain forms elsewhere. */
function suitFiltersToSecondaryPath(state: State): void {
  const { experiment } = state;
  const hasPath = experiment.scenario.kind === 'anc';
  for (const [i, { algorithm }] of experiment.filters.entries()) {
    const forms = FILTERED_X_FORMS.find(({ plain, filtered }) => algorithm === (hasPath ? plain : filtered));
    if (forms) replaceFilter(state, i, hasPath ? forms.filtered : forms.plain);
  }
}

/** Sets R or p of the quadratic scenario. */
export function setSurface(state: State, name: 'R' | 'p', value: unknown[] | undefined): void {
  const { experiment } = state;
  if (value?.length) experiment.taps = undefined;
  writeParameter(experiment, `scenario.${name}`, value);
  // R fixes the number of taps. If the start followed p, a p of the wrong length would be blamed on the start.
  const matrix = readParameter(experiment, 'scenario.R');
  if (Array.isArray(matrix) && matrix.length > 0) resizeStart(experiment, matrix.length);
}

/** Returns the shared step to its default. A filter with a different step keeps it, or they would all become one. */
function resetSharedStep({ experiment }: State): void {
  const filters = experiment.filters.filter(hasSharedScale);
  const sharedStep = filters[0]?.mu;
  for (const filter of filters) {
    if (filter.mu === sharedStep) filter.mu = undefined;
  }
}

/** Drops the part of the view that the engine has refused, since no control could mend it. */
export function dropFromView(state: State, path: string): void {
  const name = path.split('.')[1] ?? '';
  if (Object.hasOwn(state.view, name)) Reflect.deleteProperty(state.view, name);
  else state.view = {};
}
