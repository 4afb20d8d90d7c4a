import assert from 'node:assert/strict';
import { test } from 'node:test';
import { removeFilter, setScenario, setTaps } from './edits.ts';
import { UndoHistory } from './history.ts';
import { writeParameter } from './parameters.ts';
import { openingState } from './presets.ts';
import { setStep, toggleLink } from './step-sizes.ts';
import { type Edit, type State, Store } from './store.ts';

const frame = { filters: [{ step: 0.1 }, { step: 0.2 }], settings: { taps: 3 } };

function ownState(): State {
  const experiment = {
    scenario: { kind: 'identify', input: { ar: [0.5] } },
    filters: [0.1, 0.2].map((mu) => ({ algorithm: 'lms', mu })),
    start: [1, 2, 0],
    events: [{ at: 9, parameter: 'filters.1.mu', value: 0.3 }],
  };
  return { experiment, view: {} };
}

/** Returns a store that listens to a stand-in for the window, with its history and the losses that it reports. */
function open(state: State) {
  const window = new EventTarget();
  globalThis.addEventListener = window.addEventListener.bind(window);
  const store = new Store(state);
  const history = new UndoHistory(store);
  const losses: string[] = [];
  history.loss.listen((loss) => loss && losses.push(loss.text));
  return { store, history, losses, dispatch: (type: string) => window.dispatchEvent(new Event(type)) };
}

test('a change that removes something says what, and can be undone', () => {
  const cases: [Edit, RegExp][] = [
    [(state) => setTaps(state, frame, 1), /the end of “Start”/],
    [(state) => setScenario(state, frame, 'predict'), /^That change removed the old problem’s settings\.$/],
    [(state) => writeParameter(state.experiment, 'scenario.input.spread', 5), /“AR/],
    [(state) => removeFilter(state, 1), /one filter and one event/],
    [(state) => toggleLink(state, frame), /the separate step sizes/],
  ];
  for (const [edit, loss] of cases) {
    const { store, history, losses } = open(ownState());
    store.change(edit);
    history.undo();
    assert.deepEqual(store.state, ownState());
    assert.equal(losses.length, 1, `${loss}`);
    assert.match(losses[0], loss);
  }
});

test('a change that removes nothing says nothing', () => {
  const { store, losses } = open(ownState());
  store.change((state) => setTaps(state, frame, 2));
  store.change((state) => setTaps(state, frame, 8));
  store.change((state) => setStep(state, [0], 0.5));
  store.change((state) => writeParameter(state.experiment, 'start', [4, 5]));
  assert.deepEqual(losses, []);
});

test('one drag is one step, and its loss is told when it ends', () => {
  const { store, history, losses, dispatch } = open(ownState());
  dispatch('pointerdown');
  for (const taps of [2, 1]) store.change((state) => setTaps(state, frame, taps));
  assert.equal(losses.length, 0);
  dispatch('pointerup');
  assert.equal(losses.length, 1);
  history.undo();
  assert.deepEqual(store.state, ownState());
  assert.equal(history.canUndo, false);
});

test('replacing an edited experiment is a loss, and replacing a preset is not', () => {
  const { store, history, losses } = open(openingState());
  store.replace(openingState(), 'step');
  assert.deepEqual(losses, []);
  store.change(({ experiment }) => writeParameter(experiment, 'seed', 77));
  store.replace(openingState(), 'step');
  assert.deepEqual(losses, ['Your experiment was replaced.']);
  history.undo();
  assert.equal(store.state.experiment.seed, 77);
  store.replace(store.state, 'step');
  assert.equal(losses.length, 1, 'an experiment that replaces itself loses nothing');
});
