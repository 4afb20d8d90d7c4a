// Makes the image of a plot that is exported as SVG or PNG.

import { captionOf } from '../plot/caption.ts';
import { Cursor } from '../plot/cursor.ts';
import { plotTitle } from '../plot/gallery.ts';
import { Panel } from '../plot/panel.ts';
import { inLightTheme } from '../plot/theme.ts';
import type { Lab } from '../state/lab.ts';
import { assign, html } from '../ui/dom.ts';
import type { FigureSize } from './figure-size.ts';
import { sharpenHeatMaps } from './image-files.ts';
import { layOutImage, TYPE_SIZE } from './image-layout.ts';

/** What a caption says of the pointer and the keys means nothing on a slide. */
const INSTRUCTIONS = /\b(Drag|Click|Step through)\b[^.]*\./g;

const PIXELS_PER_CM = 96 / 2.54;
const LOWEST_CHART = 6 * TYPE_SIZE;

/** Draws a plot again out of sight, so that its image is the same from a phone, a projector or the dark theme. */
export async function plotImage(lab: Lab, name: string, bareSize?: FigureSize): Promise<SVGSVGElement> {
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
    const layOut = (): SVGSVGElement =>
      inLightTheme(() => layOutImage(panel.element, plotTitle(name), [plotCaption, frame.caption], !!bareSize));
    const image = bareSize && plot.charts ? await layOutAtSize(area, bareSize, layOut) : layOut();
    await sharpenHeatMaps(image);
    return image;
  } finally {
    panel.remove();
    area.remove();
  }
}

/** Resizes the charts, and not their type, until they and their legend fill the size. */
async function layOutAtSize(area: HTMLElement, size: FigureSize, layOut: () => SVGSVGElement): Promise<SVGSVGElement> {
  let width = PIXELS_PER_CM * size.width;
  let height = PIXELS_PER_CM * size.height;
  const resize = async (): Promise<SVGSVGElement> => {
    area.style.setProperty('--export-width', `${width / TYPE_SIZE}em`);
    area.style.setProperty('--export-height', `${height / TYPE_SIZE}em`);
    await untilChartsAreSized(area);
    return layOut();
  };
  // The width comes first, since it decides how many lines the legend takes.
  width -= (await resize()).width.baseVal.value - width;
  height -= (await resize()).height.baseVal.value - height;
  if (height < LOWEST_CHART) throw new Error('its legend leaves no room for the plot; choose a larger size');
  const image = await resize();
  assign(image, { width: `${size.width}cm`, height: `${size.height}cm` });
  return image;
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
