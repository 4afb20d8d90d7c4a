// Makes the image of a plot that is exported as SVG or PNG.

import { captionOf } from '../plot/caption.ts';
import { Cursor } from '../plot/cursor.ts';
import { Panel } from '../plot/panel.ts';
import { inLightTheme } from '../plot/theme.ts';
import { catalogue } from '../state/catalogue.ts';
import type { Lab } from '../state/lab.ts';
import { html } from '../ui/dom.ts';
import { sharpenHeatMaps } from './image-files.ts';
import { layOutImage } from './image-layout.ts';

/** What a caption says of the pointer and the keys means nothing on a slide. */
const INSTRUCTIONS = /\b(Drag|Click|Step through)\b[^.]*\./g;

export function plotTitle(name: string): string {
  return catalogue.plots.find((plot) => plot.name === name)?.title ?? name;
}

/** Draws a plot again out of sight, so that its image is the same from a phone, a projector or the dark theme. */
export async function plotImage(lab: Lab, name: string): Promise<SVGSVGElement> {
  const { frame, playback } = lab;
  const plot = frame?.plots.find((shown) => shown.name === name);
  if (!frame || !plot) throw new Error('that plot is no longer on the page');
  const panel = new Panel(lab, new Cursor(), -1, true);
  const area = html('div', { class: 'export-area', inert: true }, panel.element);
  document.body.append(area);
  try {
    panel.update(frame, plot);
    await untilChartsAreSized(area);
    const instant = playback.n === undefined ? '' : ` Shown at n = ${playback.n}.`;
    const plotCaption = captionOf(plot, playback.n !== undefined).replace(INSTRUCTIONS, '') + instant;
    const image = inLightTheme(() => layOutImage(panel.element, plotTitle(name), [plotCaption, frame.caption]));
    await sharpenHeatMaps(image);
    return image;
  } finally {
    panel.remove();
    area.remove();
  }
}

/** Resize observers are called in the order in which they were made, so the charts' come before this one. */
function untilChartsAreSized(element: Element): Promise<void> {
  return new Promise((resolve) => {
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      setTimeout(resolve);
    });
    observer.observe(element);
  });
}
