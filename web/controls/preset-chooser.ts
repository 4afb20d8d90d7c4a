import type { Preset } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import { findPosition } from '../state/guide-position.ts';
import { loadGuides } from '../state/guides.ts';
import type { Lab, Part } from '../state/lab.ts';
import { isSameProblem, presetsWith, stateOfPreset } from '../state/presets.ts';
import { assign, byId } from '../ui/dom.ts';
import { presetGalleryButton } from './preset-gallery.ts';

/** Opens the gallery of presets. When the experiment is not a preset, it says which one it was changed from. */
export class PresetChooser implements Part {
  private readonly lab: Lab;
  private readonly button = presetGalleryButton('Preset experiment', (preset) => this.open(preset));
  /** The preset that the experiment is, or was changed from. */
  private origin: Preset | undefined;
  private generation = 0;

  constructor(lab: Lab) {
    this.lab = lab;
    byId('presets').replaceWith(this.button.element);
    this.button.element.id = 'presets';
  }

  update(): void {
    const { state, generation } = this.lab.store;
    const matches = presetsWith(state.experiment);
    const match = matches.find((preset) => preset === this.origin) ?? matches[0];
    const wasReplaced = generation !== this.generation;
    if (match || wasReplaced) this.origin = match;
    this.generation = generation;
    if (wasReplaced && !match) void this.findOriginInGuides();

    const origin = this.origin && isSameProblem(this.origin, state.experiment) ? this.origin : undefined;
    const ownTitle = origin ? `${origin.title} (changed)` : 'Your own experiment';
    this.button.show(origin?.name ?? '', match?.title ?? ownTitle);
    const { locked, hidden } = accessTo(this.lab, 'presets');
    this.button.setLocked(locked);
    assign(this.button.element, { hidden });
  }

  /** Back, a reload or a link may lead to a change that a preset's guide suggests. */
  private async findOriginInGuides(): Promise<void> {
    const { state, generation } = this.lab.store;
    const guides = await loadGuides();
    if (generation !== this.lab.store.generation) return;
    this.origin ??= findPosition(guides, state)?.preset;
    this.update();
  }

  private open(preset: Preset): void {
    this.origin = preset;
    this.lab.store.replace(stateOfPreset(preset), 'step');
  }
}
