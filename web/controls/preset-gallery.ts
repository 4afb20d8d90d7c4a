import type { Preset } from '../net/protocol.gen.ts';
import { catalogue } from '../state/catalogue.ts';
import { loadGuides } from '../state/guides.ts';
import { presets } from '../state/presets.ts';
import { Gallery } from '../ui/gallery.ts';
import { GalleryButton } from '../ui/gallery-button.ts';
import type { Card, Topic } from '../ui/gallery-topic.ts';

/** What a newcomer may call each scenario. */
const OTHER_NAMES: Partial<Record<Preset['experiment']['scenario']['kind'], string>> = {
  identify: 'system identification convolution',
  predict: 'prediction forecast',
  equalise: 'equaliser deconvolution modem radio',
  cancel: 'noise cancelling removal',
  anc: 'active noise cancelling headphones',
  beamform: 'antenna array',
  mvdr: 'beamformer antenna array',
};

/** A search for an algorithm or a scenario finds the presets that use it. */
function cardOf({ name, title, experiment: { scenario, filters } }: Preset): Card {
  const algorithms = filters.map(({ algorithm }) => algorithm);
  return { name, title, keywords: [scenario.kind, OTHER_NAMES[scenario.kind], ...algorithms].join(' ') };
}

const topics: Topic[] = catalogue.groups.map(({ title, presets }) => ({ title, cards: presets.map(cardOf) }));
const gallery = new Gallery('presets', 'Choose an experiment', topics);

async function describeCards(): Promise<void> {
  const guides = await loadGuides();
  for (const card of topics.flatMap(({ cards }) => cards)) card.about = guides.get(card.name)?.about;
  gallery.update();
}

/** Returns a button that opens the page's one gallery of presets. */
export function presetGalleryButton(label: string, choose: (preset: Preset) => void): GalleryButton {
  const button = new GalleryButton(gallery, label, (name) => {
    const preset = presets.find((candidate) => candidate.name === name);
    if (preset) choose(preset);
  });
  button.element.addEventListener('click', () => void describeCards());
  return button;
}
