// The inputs for the changes during a run: a card for each, with its sample, what it changes, and the new value.

import type { Event, Experiment, Shape } from '../net/protocol.gen.ts';
import type { Lab } from '../state/lab.ts';
import { includingPath, type NamedPath, parameterPaths } from '../state/parameter-paths.ts';
import { readParameter, shapeAt, writeParameter } from '../state/parameters.ts';
import { stepPath } from '../state/step-sizes.ts';
import { ALL_WEIGHTS, isWeightsPath, type WeightAction } from '../state/weight-events.ts';
import { html } from '../ui/dom.ts';
import { card, type FormBuilder, note, quietButton } from './form-builder.ts';

const WEIGHT_ACTIONS: Shape = {
  type: 'string',
  label: 'Action',
  options: ['clear', 'freeze', 'release'],
  words: ['Clear them', 'Freeze them', 'Release them'],
};

/** Returns all that an event can change. */
function changeable(experiment: Experiment): NamedPath[] {
  return [
    ...parameterPaths(experiment).filter(({ live, isWhole }) => live && !isWhole),
    { path: ALL_WEIGHTS, label: 'Weights of every filter' },
    ...experiment.filters.map((_, i) => ({ path: `filters.${i}.weights`, label: `Weights of filter ${i + 1}` })),
  ];
}

/** Returns all that decides which inputs the events have. */
export function eventLayout(experiment: Experiment): unknown[] {
  const parameters = experiment.events?.map(({ parameter }) => parameter) ?? [];
  return parameters.length > 0 ? [parameters, changeable(experiment)] : [];
}

/** Returns the value that a parameter starts the run with, if the page knows it, and otherwise 1. */
function startingValue({ store, frame }: Lab, path: string): unknown {
  if (isWeightsPath(path)) return 'clear';
  const { experiment } = store.state;
  const shape = shapeAt(experiment, path);
  const step = frame?.filters.find((_, i) => stepPath(experiment, i) === path)?.step;
  return readParameter(experiment, path) ?? shape.default ?? step ?? (shape.type === 'list' ? [1] : 1);
}

/** The new value is typed as the parameter itself is, but it has no default. */
function valueShape(experiment: Experiment, parameter: string): Shape {
  if (isWeightsPath(parameter)) return WEIGHT_ACTIONS;
  const { type, of, item, label, unit, help, options, words, formula } = shapeAt(experiment, parameter);
  return { type, of, item, unit, help, options, words, formula, label: item?.of ? label : 'New value' };
}

function eventCard(lab: Lab, builder: FormBuilder, event: Event, index: number): HTMLElement {
  const { experiment } = lab.store.state;
  const path = `events.${index}`;
  const parameter = String(event.parameter);
  const offered = includingPath(experiment, changeable(experiment), parameter);
  const menuShape = {
    type: 'string',
    label: 'What changes',
    options: offered.map(({ path }) => path),
    words: offered.map(({ label }) => label),
  };
  const inputs = [
    builder.field(`${path}.at`, { ...shapeAt(experiment, `${path}.at`), label: 'At sample', help: undefined }),
    builder.field(`${path}.parameter`, menuShape, {
      write: (state, chosen) => {
        writeParameter(state.experiment, `${path}.parameter`, chosen);
        writeParameter(state.experiment, `${path}.value`, startingValue(lab, String(chosen)));
      },
    }),
    ...builder.inputs(`${path}.value`, valueShape(experiment, parameter)),
  ];
  return card(`Change ${index + 1}`, inputs, () => builder.removeItem('events', index));
}

export function eventInputs(lab: Lab, builder: FormBuilder): Node[] {
  const { experiment } = lab.store.state;
  // A new event comes at some share of the run, and its sample can then be typed.
  const add = (share: number, parameter: string, value: unknown): void =>
    builder.addItem('events', { at: Math.round((lab.frame?.settings.samples ?? 0) * share), parameter, value });
  const weightsButton = (text: string, share: number, action: WeightAction): HTMLElement =>
    quietButton(text, () => add(share, ALL_WEIGHTS, action));
  // A new change starts out harmless: it gives the first filter the step that it has.
  const step = stepPath(experiment, 0);
  const buttons = [
    quietButton('+ Change a setting', () => add(1 / 2, step, startingValue(lab, step))),
    weightsButton('+ Clear the weights', 1 / 2, 'clear'),
    weightsButton('+ Freeze them', 1 / 4, 'freeze'),
    weightsButton('+ Release them', 3 / 4, 'release'),
  ];
  return [
    note('Changes a step size, the plant or another setting partway through the run.'),
    ...(experiment.events ?? []).map((event, index) => eventCard(lab, builder, event, index)),
    html('div', {}, ...buttons),
  ];
}
