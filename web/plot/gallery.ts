import { catalogue } from '../state/catalogue.ts';
import { Gallery } from '../ui/gallery.ts';

let gallery: Gallery | undefined;

/** Returns the gallery of plots, which all panels share. */
export function plotGallery(): Gallery {
  gallery ??= new Gallery(
    'plots',
    'Choose a plot',
    catalogue.plotTopics.map(({ title, plots }) => ({ title, cards: plots })),
  );
  return gallery;
}

export function plotTitle(name: string): string {
  return catalogue.plotTopics.flatMap(({ plots }) => plots).find((plot) => plot.name === name)?.title ?? name;
}
