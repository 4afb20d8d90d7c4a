// How chosen signals become an experiment.

import type { Experiment, Tone } from '../net/protocol.gen.ts';
import { MOST_TAPS, setScenario } from '../state/edits.ts';
import { readParameter, writeParameter } from '../state/parameters.ts';
import { hasSharedScale } from '../state/step-sizes.ts';
import type { State } from '../state/store.ts';
import { round } from '../ui/format.ts';
import { type Clip, ownClips } from './clips.ts';
import { chooseRegularisers, updateRegularisers } from './regulariser.ts';

/** A place in an experiment where a recording can go. */
export interface Role {
  label: string;
  scenario: string;
  /** The scenario's field that takes the recording. The recorded scenario has none, since it takes both x and d. */
  field?: string;
  /** Whether the recording is a filter's impulse response, and not a signal. */
  isResponse?: boolean;
  /** The simulated source that is added to the recording, and its power as a share of the recording's. */
  added?: { field: string; share: number };
  /** The step of NLMS for a sound, where the default would not suit. */
  stepForSound?: number;
}

export const ROLES = {
  recorded: { label: 'x and d, as they are', scenario: 'recorded' },
  'identify input': {
    label: 'the input of a simulated plant',
    scenario: 'identify',
    field: 'input',
    added: { field: 'noise', share: 1e-3 },
  },
  'identify plant': { label: 'the plant to identify', scenario: 'identify', field: 'plant', isResponse: true },
  'cancel signal': {
    label: 'a signal under simulated interference',
    scenario: 'cancel',
    field: 'signal',
    added: { field: 'interference', share: 1 },
    // The wanted signal stays in the error, where a large step would distort it.
    stepForSound: 0.02,
  },
  'cancel interference': {
    label: 'the interference, or the far end of an echo',
    scenario: 'cancel',
    field: 'interference',
    added: { field: 'signal', share: 1e-3 },
  },
  'cancel path': { label: 'the path of an echo', scenario: 'cancel', field: 'path', isResponse: true },
  'anc noise': {
    label: 'a noise to silence with a loudspeaker',
    scenario: 'anc',
    field: 'noise',
    added: { field: 'signal', share: 1e-3 },
    // The delay of the secondary path limits the step.
    stepForSound: 0.05,
  },
} satisfies Record<string, Role>;

const LONGEST_FILTER = 2048;
/** Two taps do nothing that can be heard. */
const TAPS_FOR_SOUND = 128;
/** With this step NLMS has a misadjustment of about 5%, and two taps still settle within a hundred samples. */
const STEADY_STEP = 0.1;
/** A long filter needs about this many samples for each tap to settle. */
const SAMPLES_PER_TAP = 20;

/** The signals that the user has chosen, and how they are to be used. */
export interface Usage {
  role: Role;
  x: Clip;
  /** Further inputs, which share the taps with x. */
  moreInputs: Clip[];
  d?: Clip;
  delay?: number;
  removeMean?: true;
  samples: number;
  /** The variance of x. */
  power: number;
  isSound: boolean;
}

/**
 * Adapts a state to signals in a new role. What the user had set up stays where it still makes sense, and the
 * sentences returned say what did not.
 */
export function adaptToRole(state: State, usage: Usage, hadSound: boolean): string[] {
  const { experiment, view } = state;
  const { role } = usage;
  const { taps } = experiment;
  const isNewScenario = experiment.scenario.kind !== role.scenario;
  if (isNewScenario) setScenario(state, undefined, role.scenario);
  if (role.isResponse) return adaptToResponse(state, usage);
  experiment.taps = taps;
  if (isNewScenario) resetRegularisers(experiment);
  if (isNewScenario || !view.panels) view.panels = ['waveforms', 'learning', 'taps'];
  const isFirstSound = usage.isSound && (isNewScenario || !hadSound);
  const sourceNotes = adaptAddedSource(experiment, usage);
  const soundNotes = isFirstSound ? adaptToSound(state, role) : [];
  const hasNewFilters = isNewScenario || soundNotes.length > 0;
  if (role === ROLES.recorded && hasNewFilters) chooseRegularisers(experiment, usage.power);
  const stepNotes = role === ROLES.recorded && isNewScenario ? steadyShortNLMS(experiment) : [];
  return [...sourceNotes, ...soundNotes, ...stepNotes];
}

/** Puts the signals into a state that has been adapted to their role. */
export function placeSignals({ experiment, view }: State, usage: Usage): void {
  const { role, x, d, delay, removeMean, samples } = usage;
  view.ranges = undefined;
  view.at = undefined;
  if (role.isResponse) {
    writeParameter(experiment, `scenario.${role.field}`, x);
    experiment.taps = Math.min(samples, LONGEST_FILTER);
    experiment.start = undefined;
    return;
  }
  if (role.field) writeParameter(experiment, `scenario.${role.field}`, { samples: x, removeMean });
  else {
    const tones = d || delay ? undefined : tonesFor(experiment, x);
    const moreInputs = usage.moreInputs.length > 0 ? usage.moreInputs : undefined;
    keepTapsOfEachInput(experiment, 1 + usage.moreInputs.length);
    Object.assign(experiment, { scenario: { kind: role.scenario, x, moreInputs, d, delay, tones, removeMean } });
    updateRegularisers(experiment, usage.power);
  }
  Object.assign(experiment, { samples: undefined, runs: undefined, window: undefined });
  experiment.events = experiment.events?.filter(({ at = 0 }) => at < samples);
}

/** When the number of inputs changes, each keeps as many taps as it had. */
function keepTapsOfEachInput(experiment: Experiment, inputs: number): void {
  const { scenario, taps } = experiment;
  const oldInputs = 1 + (scenario.kind === 'recorded' ? (scenario.moreInputs?.length ?? 0) : 0);
  if (inputs === oldInputs) return;
  experiment.start = undefined;
  if (taps) experiment.taps = inputs * Math.min(Math.ceil(taps / oldInputs), Math.floor(MOST_TAPS / inputs));
}

/** The tones to remove still hold for another part or column of the same recording, at the same rate. */
function tonesFor({ scenario }: Experiment, x: Clip): unknown {
  if (scenario.kind !== 'recorded') return undefined;
  const [old] = ownClips(scenario.x);
  return old?.recording === x.recording && old.rate === x.rate ? scenario.tones : undefined;
}

function isRecorded(experiment: Experiment, source: string | undefined): boolean {
  return Boolean(readParameter(experiment, `scenario.${source}.samples`));
}

/** The default ε follows the signal's level, and a value that was chosen for another input would not. */
function resetRegularisers({ filters }: Experiment): void {
  for (const filter of filters) {
    if ('eps' in filter) filter.eps = undefined;
  }
}

/** Steepest descent would need the modes of a long filter, and LMS at its old step would only diverge. */
function keepOnlyNLMS({ experiment, view }: State, mu?: number): void {
  experiment.filters = [{ algorithm: experiment.scenario.kind === 'anc' ? 'fxnlms' : 'nlms', mu }];
  Object.assign(experiment, { events: undefined, sweep: undefined, start: undefined });
  Object.assign(view, { hidden: undefined, focus: undefined });
}

function adaptToResponse(state: State, { samples }: Usage): string[] {
  const { experiment, view } = state;
  const hasRecordedSource = ['input', 'signal', 'interference'].some((source) => isRecorded(experiment, source));
  if (samples <= TAPS_FOR_SOUND || hasRecordedSource) return [];
  keepOnlyNLMS(state);
  experiment.samples = SAMPLES_PER_TAP * Math.min(samples, LONGEST_FILTER);
  experiment.runs = 1;
  experiment.window = undefined;
  view.panels = ['taps', 'learning', 'response'];
  return [`To suit a long response, this is now one run of NLMS over ${experiment.samples} samples.`];
}

/** A recording that replaces another leaves the rest of the simulation as it is. */
function adaptAddedSource(experiment: Experiment, { role, power }: Usage): string[] {
  const { added, field } = role;
  if (!added || power <= 0 || isRecorded(experiment, added.field) || isRecorded(experiment, field)) return [];
  const variance = round(added.share * power, 2);
  const tones = readParameter(experiment, `scenario.${added.field}.tones`) as Tone[] | undefined;
  // The tone that a scenario has by default is no choice of the user's.
  const keepsTones = added.field === 'interference' && tones?.length;
  const source = keepsTones ? { power: 0, tones: withPower(tones, variance) } : variance;
  writeParameter(experiment, `scenario.${added.field}`, source);
  const notes = keepsTones
    ? [`To suit its level, the simulated ${added.field} keeps its tones, which now have a power of ${variance}.`]
    : [`To suit its level, the simulated ${added.field} is now white noise of variance ${variance}.`];
  return [...notes, ...resetAbsoluteSettings(experiment)];
}

/** Scales some tones alike, so that together they have a given power. */
function withPower(tones: Tone[], power: number): Tone[] {
  const oldPower = tones.reduce((sum, { amplitude = 1 }) => sum + amplitude ** 2 / 2, 0);
  const gain = oldPower > 0 ? Math.sqrt(power / oldPower) : 0;
  return tones.map((tone) => ({ ...tone, amplitude: round(gain * (tone.amplitude ?? 1), 3) }));
}

/** A step that was safe at the input's old level may diverge at its new one. The defaults follow the level. */
function resetAbsoluteSettings(experiment: Experiment): string[] {
  resetRegularisers(experiment);
  let wasReset = false;
  for (const filter of experiment.filters) {
    if (!hasSharedScale(filter) || filter.mu === undefined) continue;
    filter.mu = undefined;
    wasReset = true;
  }
  return wasReset ? ['The step size is back at its default, which follows the level of x.'] : [];
}

/** A step that shows jitter well in a simulation only spoils a recording. */
function steadyShortNLMS({ filters, taps = 2 }: Experiment): string[] {
  const [only, ...others] = filters.filter((filter) => filter.algorithm === 'nlms');
  // Several are there to compare their steps.
  if (taps > 2 || !only || others.length > 0 || (only.mu ?? 1) <= STEADY_STEP) return [];
  only.mu = STEADY_STEP;
  return [`To suit a recording, the step of NLMS is now ${STEADY_STEP}.`];
}

function adaptToSound(state: State, role: Role): string[] {
  if ((state.experiment.taps ?? 2) > 2) return [];
  keepOnlyNLMS(state, role.stepForSound);
  state.experiment.taps = TAPS_FOR_SOUND;
  const name = role.scenario === 'anc' ? 'FxNLMS' : 'NLMS';
  return [`To suit sound, the filter is now ${name} with ${TAPS_FOR_SOUND} taps.`];
}
