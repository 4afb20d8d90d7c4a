// Writes text on a chart.

import type { PlacedLabel } from './labels.ts';
import type { Layer } from './layer.ts';
import { px } from './path.ts';

/** Replaces a layer's content by some labels. */
export function writeLabels(layer: Layer, labels: PlacedLabel[], em: number): void {
  layer.draw(() => {
    for (const { text, classes, ground, centre } of labels) {
      const baseline = centre[1] + 0.35 * em;
      layer.add('text', { class: `label ${classes}`, color: ground, x: px(centre[0]), y: px(baseline) }, text);
    }
  });
}
