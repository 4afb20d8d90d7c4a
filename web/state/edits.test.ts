import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  addFilter,
  moveStart,
  removeFilter,
  setSamplesKeepingWindow,
  setScenario,
  setSurface,
  setTaps,
  sharedEvenly,
  suitPlotsToScenario,
} from './edits.ts';
import { readParameter, writeParameter } from './parameters.ts';
import { keepingSliders, setStep, stepAt, stepGroups, toggleLink } from './step-sizes.ts';
import type { State } from './store.ts';
import { setSweptValues } from './sweep.ts';

const DEFAULT_STEP = 0.3;

function stateWith(experiment: object, view: object = {}): State {
  return { experiment: { scenario: { kind: 'identify' }, filters: [{ algorithm: 'lms' }], ...experiment }, view };
}

const lmsFilters = (...steps: number[]): object[] => steps.map((mu) => ({ algorithm: 'lms', mu }));
const stepsOf = (state: State): unknown[] => state.experiment.filters.map(({ mu }) => mu);

/** Returns as much of the engine's frame as an edit reads. */
function frameOf({ experiment }: State): object {
  const filters = experiment.filters.map(({ algorithm, mu = DEFAULT_STEP }) => ({
    step: ['rls', 'batch'].includes(algorithm) ? null : mu,
    normalised: algorithm === 'nlms',
  }));
  return { filters, settings: { taps: 2 } };
}

function moveSlider(state: State, slider: number, mu: number): void {
  const frame = frameOf(state);
  const filters = stepGroups(state, frame)[slider];
  keepingSliders(state, frame, () => setStep(state, filters, mu));
}

test('a step that passes through the value of another takes nothing with it', () => {
  for (const slider of [0, 1, 2]) {
    const steps = [0.1, 0.03, 0.01];
    const state = stateWith({ filters: lmsFilters(...steps) });
    for (const mu of [0.1, 0.03, 0.01, 0.5]) moveSlider(state, slider, mu);
    assert.deepEqual(stepsOf(state), steps.with(slider, 0.5));
  }
});

test('a linked pair stays linked while it passes through the step of a third filter', () => {
  const state = stateWith({ filters: [{ algorithm: 'sd', mu: 0.1 }, ...lmsFilters(0.1, 0.03)] });
  for (const mu of [0.03, 0.02]) moveSlider(state, 0, mu);
  assert.deepEqual(stepsOf(state), [0.02, 0.02, 0.03]);
});

test('linking joins steps that were kept apart, and unlinking parts them', () => {
  const state = stateWith({ filters: lmsFilters(0.1, 0.1, 0.2) }, { separate: [1] });
  toggleLink(state, frameOf(state));
  assert.deepEqual(stepGroups(state, frameOf(state)), [[0, 1, 2]]);
  toggleLink(state, frameOf(state));
  assert.deepEqual(stepGroups(state, frameOf(state)), [[0], [1], [2]]);
});

test('a step that is set in mid-run holds from that sample on', () => {
  const state = stateWith({ filters: lmsFilters(0.1) });
  setStep(state, [0], 0.5, 40);
  setStep(state, [0], 0.2, 40);
  assert.deepEqual(state.experiment.events, [{ at: 40, parameter: 'filters.0.mu', value: 0.2 }]);
  assert.equal(stepAt(state, frameOf(state), 0, 39), 0.1);
  assert.equal(stepAt(state, frameOf(state), 0, 40), 0.2);
});

test('no added filter is the same as another', () => {
  for (const algorithm of ['sd', 'lms', 'nlms', 'sign-sign', 'apa', 'rls']) {
    const state = stateWith({ filters: [{ algorithm }] });
    for (let added = 0; added < 7; added++) addFilter(state, frameOf(state), algorithm);
    const settings = state.experiment.filters.map(({ mu = DEFAULT_STEP, forgetting }) => `${mu} ${forgetting}`);
    assert.equal(new Set(settings).size, 8, algorithm);
  }
});

test('a first SD joins the slider of LMS', () => {
  const state = stateWith({ filters: lmsFilters(0.07) });
  addFilter(state, frameOf(state), 'sd');
  assert.deepEqual(stepGroups(state, frameOf(state)), [[0, 1]]);
});

test('removing a filter renumbers all that refers to the later ones', () => {
  const events = [0, 1, 2].map((i) => ({ parameter: `filters.${i}.mu`, value: i }));
  const sweep = { parameter: 'filters.2.mu', values: [1] };
  const state = stateWith({ filters: lmsFilters(1, 2, 3), events, sweep }, { hidden: [1, 2], separate: [2] });
  removeFilter(state, 1);
  assert.deepEqual(state.experiment.events, [
    { parameter: 'filters.0.mu', value: 0 },
    { parameter: 'filters.1.mu', value: 2 },
  ]);
  assert.equal(state.experiment.sweep.parameter, 'filters.1.mu');
  assert.deepEqual([state.view.hidden, state.view.separate], [[1], [1]]);
});

test('typing R keeps the start, with a zero for each new weight', () => {
  const state = stateWith({ scenario: { kind: 'quadratic', R: [[1]], p: [1] }, start: [3, -1] });
  setSurface(state, 'R', [
    [2, 1],
    [1, 2],
  ]);
  assert.deepEqual(state.experiment.start, [3, -1]);
  setSurface(state, 'p', [1, 2, 3]);
  assert.deepEqual(state.experiment.start, [3, -1]);
  setSurface(state, 'R', [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ]);
  assert.deepEqual(state.experiment.start, [3, -1, 0]);
});

test('another scenario resets only the shared step', () => {
  const state = stateWith({ filters: lmsFilters(0.1, 0.1, 0.03, 0.01) });
  setScenario(state, undefined, 'equalise');
  assert.deepEqual(stepsOf(state), [undefined, undefined, 0.03, 0.01]);
});

test('an equaliser gives way to a filter that the next scenario can run', () => {
  const state = stateWith({
    scenario: { kind: 'equalise' },
    filters: [{ algorithm: 'dfe' }, { algorithm: 'dfe-rls' }],
  });
  setScenario(state, undefined, 'anc');
  assert.deepEqual(state.experiment.filters, [{ algorithm: 'fxlms' }, { algorithm: 'rls' }]);
});

test('holding μ·tr R divides each step that is not normalised by the growth in taps', () => {
  const events = [{ at: 5, parameter: 'filters.0.mu', value: 0.4 }];
  const state = stateWith(
    { filters: [...lmsFilters(0.1), { algorithm: 'nlms', mu: 0.5 }], events },
    { holdLoad: true },
  );
  setTaps(state, frameOf(state), 8);
  assert.deepEqual([...stepsOf(state), events[0].value], [0.025, 0.5, 0.1]);
});

test('typed samples keep the steady-state window unless it would lie past the end', () => {
  for (const [samples, kept] of [
    [1000, true],
    [401, true],
    [400, false],
    [0, true],
  ]) {
    const state = stateWith({ window: { from: 400 } });
    setSamplesKeepingWindow(state, samples);
    assert.equal(state.experiment.window !== undefined, kept, `${samples}`);
  }
});

test('a complex start moves along its basis', () => {
  const state = stateWith({});
  moveStart(
    state,
    [[1, 2], 3],
    [
      [0, 1, 0, 0],
      [0, 0, 1, 0],
    ],
    [0.5, -1],
    true,
  );
  assert.deepEqual(state.experiment.start, [
    [1, 2.5],
    [2, 0],
  ]);
});

test('a source that is a bare number keeps it as its power when another field is set', () => {
  const { experiment } = stateWith({ scenario: { kind: 'identify', noise: 0.2 } });
  assert.equal(readParameter(experiment, 'scenario.noise.power'), 0.2);
  writeParameter(experiment, 'scenario.noise.law', 'binary');
  assert.deepEqual(experiment.scenario.noise, { power: 0.2, law: 'binary' });
});

test('LMS takes its filtered-x form only while there is a secondary path', () => {
  const state = stateWith({ filters: [{ algorithm: 'sd' }, { algorithm: 'lms' }] });
  setScenario(state, undefined, 'anc');
  assert.equal(state.experiment.filters[1]?.algorithm, 'fxlms');
  setScenario(state, undefined, 'mvdr');
  assert.equal(state.experiment.filters[1]?.algorithm, 'lms');
});

test('the taps move in steps that the inputs can share', () => {
  assert.deepEqual(
    [7, 5, 20, 1].map((wanted) => sharedEvenly(wanted, 3, 6)),
    [9, 3, 21, 3],
  );
});

test('a case of a sweep of taps pads the start', () => {
  const { experiment } = stateWith({ taps: 2, start: [3, 4] });
  setSweptValues(experiment, new Map([['taps', 3]]));
  assert.deepEqual(experiment.start, [3, 4, 0]);
});

test('a new problem has plots that suit it', () => {
  const firstPlots = ['mvdr', 'equalise', 'predict', 'quadratic'].map((kind) => {
    const state = stateWith({ scenario: { kind } }, { panels: ['modes'] });
    suitPlotsToScenario(state);
    return state.view.panels?.[0];
  });
  assert.deepEqual(firstPlots, ['beam', 'constellation', undefined, 'modes']);
});
