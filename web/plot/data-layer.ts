// Draws a chart's data, and leaves alone each mark that is as it was.

import type { LoadedMark } from '../net/message.ts';
import { drawBadges } from './badges.ts';
import { haveSamePoints, timesCovered } from './coincident.ts';
import type { Drawing } from './drawing.ts';
import { Labels } from './labels.ts';
import { Layer } from './layer.ts';
import { drawMark } from './marks.ts';
import { areSame } from './same.ts';

/** What the marks are drawn with. */
export type Setting = Omit<Drawing, 'layer' | 'labels' | 'covered'>;

interface DrawnMark {
  mark: LoadedMark;
  /** All that it depends on, but for its points. */
  inputs: unknown[];
  /** How many of the layer's elements it has. */
  size: number;
  labels: Labels;
}

export class DataLayer {
  private readonly layer = new Layer();
  readonly element = this.layer.element;
  private drawn: DrawnMark[] = [];

  /** Returns the marks' labels, which are still to be placed. */
  draw(setting: Setting, marks: LoadedMark[]): Labels {
    const { layer } = this;
    const labels = new Labels(setting.area);
    layer.draw(() => {
      this.drawn = marks.map((mark, i) => this.drawOrKeep(setting, mark, timesCovered(marks, i), this.drawn[i]));
      for (const drawn of this.drawn) labels.include(drawn.labels);
      drawBadges({ ...setting, layer, labels }, marks);
    });
    return labels;
  }

  private drawOrKeep(setting: Setting, mark: LoadedMark, covered: number, earlier?: DrawnMark): DrawnMark {
    const { layer } = this;
    const { area, now, canDrag } = setting;
    const { kind, role, style, name, text } = mark;
    const start = layer.size;
    const inputs = [start, area, now, covered, kind, role, style, name, text, kind === 'handle' && canDrag(role)];
    // During playback a path also depends on where its filter is.
    if (earlier && now === undefined && areSame(inputs, earlier.inputs) && haveSamePoints(mark, earlier.mark)) {
      layer.keep(earlier.size);
      return earlier;
    }
    const labels = new Labels(area);
    drawMark({ ...setting, layer, labels, covered }, mark);
    return { mark, inputs, size: layer.size - start, labels };
  }
}
