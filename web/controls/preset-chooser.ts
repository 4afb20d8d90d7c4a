import type { Preset } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import { catalogue } from '../state/catalogue.ts';
import { loadGuides } from '../state/guides.ts';
import type { Lab, Part } from '../state/lab.ts';
import { presets, presetsWith, stateOfPreset } from '../state/presets.ts';
import { assign, byId } from '../ui/dom.ts';
import { Gallery } from '../ui/gallery.ts';
import { GalleryButton } from '../ui/gallery-button.ts';
import type { Card, Topic } from '../ui/gallery-topic.ts';

/** A search for an algorithm or a scenario finds the presets that use it. */
function cardOf({ name, title, experiment: { scenario, filters } }: Preset): Card {
  return { name, title, keywords: [scenario.kind, ...filters.map(({ algorithm }) => algorithm)].join(' ') };
}

/** Opens the gallery of presets. When the experiment is not a preset, it says which one it was changed from. */
export class PresetChooser implements Part {
  private readonly lab: Lab;
  private readonly topics: Topic[] = catalogue.groups.map(({ title, presets }) => ({
    title,
    cards: presets.map(cardOf),
  }));
  private readonly gallery = new Gallery('presets', 'Choose an experiment', this.topics);
  private readonly button = new GalleryButton(this.gallery, 'Preset experiment', (name) => this.open(name));
  /** The preset that the experiment is, or was changed from. */
  private origin: Preset | undefined;
  private generation = 0;

  constructor(lab: Lab) {
    this.lab = lab;
    byId('presets').replaceWith(this.button.element);
    this.button.element.id = 'presets';
    this.button.element.addEventListener('click', () => void this.describeCards());
  }

  update(): void {
    const { state, generation } = this.lab.store;
    const matches = presetsWith(state.experiment);
    const match = matches.find((preset) => preset === this.origin) ?? matches[0];
    const wasReplaced = generation !== this.generation;
    if (match || wasReplaced) this.origin = match;
    this.generation = generation;

    const ownTitle = this.origin ? `${this.origin.title} (changed)` : 'Your own experiment';
    this.button.show(this.origin?.name ?? '', match?.title ?? ownTitle);
    const { locked, hidden } = accessTo(this.lab, 'presets');
    this.button.setLocked(locked);
    assign(this.button.element, { hidden });
  }

  private open(name: string): void {
    this.origin = presets.find((preset) => preset.name === name);
    if (this.origin) this.lab.store.replace(stateOfPreset(this.origin), 'step');
  }

  private async describeCards(): Promise<void> {
    const guides = await loadGuides();
    for (const card of this.topics.flatMap(({ cards }) => cards)) card.about = guides.get(card.name)?.about;
    this.gallery.update();
  }
}
