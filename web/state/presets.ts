import type { Experiment, Preset } from '../net/protocol.gen.ts';
import { catalogue } from './catalogue.ts';
import type { State } from './store.ts';

export const presets: Preset[] = catalogue.groups.flatMap((group) => group.presets);

/** Each preset's experiment is written out once, since it is compared at every repaint. */
const presetJson = presets.map(({ experiment }) => JSON.stringify(experiment));

export function stateOfPreset({ experiment, view }: Preset): State {
  return structuredClone({ experiment, view });
}

/** The lab opens on the first preset. */
export function openingState(): State {
  return stateOfPreset(presets[0] as Preset);
}

/** Returns the presets that have this very experiment. There can be several, with different plots. */
export function presetsWith(experiment: Experiment): Preset[] {
  const json = JSON.stringify(experiment);
  return presets.filter((_, i) => presetJson[i] === json);
}

/** A preset's title, guide and lesson still suit a changed experiment, unless it has become another kind of problem. */
export function isSameProblem(preset: Preset, { scenario }: Experiment): boolean {
  return preset.experiment.scenario.kind === scenario.kind;
}
