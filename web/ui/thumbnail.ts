// The small pictures of a gallery. The engine makes them from its own plots, in package thumbnail.

import { addressOf } from '../net/address.ts';
import { svg } from './dom.ts';

/** engine/view/thumbnail/thumbnail.go declares the same fields. */
interface Pane {
  box: number[];
  outlines: { look: string; style?: string; path: string }[];
}

export function emptyThumbnail(): SVGSVGElement {
  return svg('svg', { class: 'thumbnail', viewBox: '0 0 320 200', 'aria-hidden': 'true' });
}

/** Fetches a file of pictures, and draws each in the thumbnail that has its name. */
export async function fillThumbnails(file: string, thumbnails: Map<string, SVGSVGElement>): Promise<void> {
  const response = await fetch(addressOf(`static/thumbnails/${file}.json`));
  const pictures = (await response.json()) as Record<string, Pane[]>;
  for (const [name, panes] of Object.entries(pictures)) thumbnails.get(name)?.replaceChildren(...panes.map(drawPane));
}

function drawPane({ box: [x, y, width, height], outlines }: Pane): SVGSVGElement {
  const paths = outlines.map(({ look, style = '', path }) => svg('path', { class: `${look} ${style}`, d: path }));
  return svg('svg', { x, y, width, height }, ...paths);
}
