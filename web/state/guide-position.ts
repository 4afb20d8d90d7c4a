// Which of a guide's sentences, if any, is true of the lab's state.

import type { Guide, Preset } from '../net/protocol.gen.ts';
import type { Guides } from './guides.ts';
import { sameJson } from './json.ts';
import { presets } from './presets.ts';
import type { State } from './store.ts';

export interface GuidePosition {
  preset: Preset;
  guide: Guide;
  /** The preset, and then the state after each try. */
  states: State[];
  /** How many of the tries had been made when the state was last one of those. */
  tried: number;
  /** Whether the state has since been changed, so that none of the guide's sentences may be true. */
  hasLeft: boolean;
}

/** Finds a state among all the presets and their tries. One preset's try can be another preset, which comes first. */
export function findPosition(guides: Guides, state: State): GuidePosition | undefined {
  const found = presets.flatMap((preset) => {
    const guide = guides.get(preset.name);
    if (!guide) return [];
    const states = [preset, ...guide.tries].map(({ experiment, view }) => ({ experiment, view }));
    return followPosition({ preset, guide, states, tried: 0, hasLeft: false }, state);
  });
  const matches = found.filter(({ hasLeft }) => !hasLeft);
  return matches.find(({ tried }) => tried === 0) ?? matches[0];
}

/** Returns the position in the same guide after the state has been changed. */
export function followPosition(position: GuidePosition, state: State): GuidePosition {
  const { states, tried } = position;
  // A guide may come back to an earlier state, so the search starts from the neighbours of the present one.
  const candidates = [tried, tried + 1, tried - 1, ...states.keys()];
  const indexOf = ({ experiment, view }: State): number | undefined =>
    candidates.find((i) => sameJson(states[i]?.view, view) && sameJson(states[i]?.experiment, experiment));
  // Words about a whole run stay true while playback steps through it.
  const match = indexOf(state) ?? indexOf({ ...state, view: { ...state.view, at: undefined } });
  return { ...position, tried: match ?? tried, hasLeft: match === undefined };
}
