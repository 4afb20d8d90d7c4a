// The few parameters whose boxes do more than their declarations say.

import type { Experiment } from '../net/protocol.gen.ts';
import { setConvention } from '../state/convention.ts';
import { MOST_TAPS, setSamplesKeepingWindow, setSurface, setTaps } from '../state/edits.ts';
import type { Lab } from '../state/lab.ts';
import type { FieldOptions } from './field.ts';

/** Returns the options of those boxes, by path. */
export function fieldOptions(lab: Lab): Record<string, FieldOptions> {
  // A recording is one run, and has no random numbers.
  const isRecorded = (): boolean => lab.store.state.experiment.scenario.kind === 'recorded';
  return {
    samples: {
      placeholder: () => lab.frame?.settings.samples.toString(),
      write: (state, samples) => setSamplesKeepingWindow(state, samples as number | undefined),
    },
    runs: {
      placeholder: () => lab.frame?.settings.runs.toString(),
      // A note objects to a greater number, so its box stays until it is cleared.
      isIdle: () => isRecorded() && (lab.store.state.experiment.runs ?? 1) === 1,
    },
    seed: { isIdle: isRecorded },
    taps: {
      placeholder: () => lab.frame?.settings.taps.toString(),
      write: (state, taps) => {
        // The engine refuses any other number, and the start should survive that.
        const isUsable = Number.isInteger(taps) && Number(taps) >= 1 && Number(taps) <= MOST_TAPS;
        if (lab.frame && isUsable) setTaps(state, lab.frame, Number(taps));
        else state.experiment.taps = taps as number | undefined;
      },
    },
    rate: { placeholder: () => lab.frame?.recordedRate?.toString() ?? 'none' },
    'window.from': { placeholder: () => lab.frame?.settings.window[0]?.toString() },
    'window.to': { placeholder: () => lab.frame?.settings.window[1]?.toString() },
    convention: {
      write: ({ experiment }, convention) => setConvention(experiment, convention as Experiment['convention']),
    },
    'scenario.R': { write: (state, rows) => setSurface(state, 'R', rows as unknown[] | undefined) },
    'scenario.p': { write: (state, entries) => setSurface(state, 'p', entries as unknown[] | undefined) },
  };
}
