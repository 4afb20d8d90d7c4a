// Writes the lab's state as the block that a lesson's Markdown needs to show it.

import type { Frame, View } from '../net/protocol.gen.ts';
import { followsConvention } from '../state/convention.ts';
import { setStep, stepAt, stepGroups, stepPath } from '../state/step-sizes.ts';
import type { State } from '../state/store.ts';
import { sweptParameters } from '../state/sweep.ts';

/** A lesson's column has room for this many plots. */
const MOST_PANELS = 2;
/** Any positive step is allowed for these, so a slider can go well past the one in use. */
const UNBOUNDED_STEPS = ['sd', 'lms', 'nlms'];
/** These parts of a view are about the lab's own controls and layout. */
const LAB_ONLY: (keyof View)[] = ['enlarged', 'lock', 'hide', 'unlinked', 'separate', 'holdLoad'];

/** Returns a figure block with the experiment, the first plots on screen, and a slider for the first step size. */
export function figureBlock(labState: State, frame: Frame, name: string): string {
  const state = structuredClone(labState);
  const slider = addStepSlider(state, frame);
  // A figure that names no convention takes that of its course, which might give its steps another meaning.
  if (state.experiment.filters.some(followsConvention)) state.experiment.convention ??= 'mu';
  return [
    '```figure Your title',
    `name: ${name}`,
    'experiment:',
    ...Object.entries(state.experiment)
      .filter(([, value]) => value !== undefined)
      .map(([field, value]) => `  ${field}: ${flowYaml(value)}`),
    `view: ${flowYaml(figureView(state.view, frame))}`,
    ...(slider ? ['sliders:', `  - ${flowYaml(slider)}`] : []),
    '# caption: To give it a caption, write one here and delete the sign at the start.',
    '```',
    '',
  ].join('\n');
}

function figureView(view: View, frame: Frame): View {
  const enlarged = frame.plots[view.enlarged ?? -1];
  const plots = enlarged ? [enlarged] : frame.plots.slice(0, MOST_PANELS);
  const figure: View = { ...view, panels: plots.map(({ name }) => name) };
  for (const field of LAB_ONLY) delete figure[field];
  const charts = plots.flatMap((plot) => plot.charts ?? []);
  const ranges = view.ranges?.filter((range) => charts.some(({ key }) => key === range.chart));
  figure.ranges = ranges?.length ? ranges : undefined;
  return figure;
}

/** Returns a slider, if one suits. It writes the step into the state, since a lesson's slider cannot start at a default. */
function addStepSlider(state: State, frame: Frame): object | undefined {
  const { filters } = state.experiment;
  const group = stepGroups(state, frame)[0] ?? [];
  const first = group[0] ?? -1;
  const step = stepAt(state, frame, first);
  const paths = group.map((filter) => stepPath(state.experiment, filter));
  const isSwept = sweptParameters(state.experiment).some(({ parameter }) => /^filters\b/.test(parameter));
  if (!step || isSwept || !UNBOUNDED_STEPS.includes(filters[first]?.algorithm ?? '')) return undefined;
  setStep(state, group, step);
  if (state.experiment.events?.length === 0) state.experiment.events = undefined;
  const rounded = (value: number): number => Number(value.toPrecision(1));
  const range = { min: rounded(step / 10), max: rounded(step * 10) };
  return { set: paths.join(' '), label: 'Step size', symbol: 'μ', ...range, limits: true };
}

/** Text that YAML reads as it stands, even between braces. */
const BARE_TEXT = /^(?!(?:true|false|null|y|n|yes|no|on|off)$)\p{L}[\p{L}\d.-]*(?: [\p{L}\d.-]+)*$/iu;

/** Writes a value on one line of YAML, which is JSON with fewer quotes. */
function flowYaml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flowYaml).join(', ')}]`;
  if (typeof value === 'string' && BARE_TEXT.test(value)) return value;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  const fields = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return `{${fields.map(([key, entry]) => `${flowYaml(key)}: ${flowYaml(entry)}`).join(', ')}}`;
}
