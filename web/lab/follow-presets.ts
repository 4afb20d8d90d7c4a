import { followEdits } from '../lesson/follow-edits.ts';
import { presets, presetsWith, stateOfPreset } from '../state/presets.ts';
import type { Store } from '../state/store.ts';
import { Stored } from '../state/stored.ts';

const presetToReopen = new Stored<string>('preset-to-reopen', 'sessionStorage');

/**
 * Reloads the lab when its course's presets or rules are edited. A preset that was on show comes back as it now is.
 * Any other experiment comes back from the address bar.
 */
export function followPresets(store: Store): void {
  const name = presetToReopen.read();
  presetToReopen.write(undefined);
  const reopened = presets.find((preset) => preset.name === name);
  if (reopened) store.replace(stateOfPreset(reopened), 'amend');

  followEdits(() => {
    const view = JSON.stringify(store.state.view);
    const shown = presetsWith(store.state.experiment).find((preset) => JSON.stringify(preset.view) === view);
    presetToReopen.write(shown?.name);
  });
}
