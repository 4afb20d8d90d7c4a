// The part of a chart that seldom changes: the axes, and the marks that the data are drawn over.

import type { LoadedMark } from '../net/message.ts';
import { svg } from '../ui/dom.ts';
import type { Area } from '../ui/scale.ts';
import { drawAxes } from './axes.ts';
import { haveSamePoints } from './coincident.ts';
import type { ChartWithAxes } from './content.ts';
import { drawContours, isContour } from './contours.ts';
import type { Drawing } from './drawing.ts';
import { drawColourBar } from './image.ts';
import { Labels, type PlacedLabel } from './labels.ts';
import { Layer } from './layer.ts';
import { drawMark } from './marks.ts';
import type { Obstacles } from './obstacles.ts';
import { areSame } from './same.ts';
import { writeLabels } from './text.ts';

/** All that a backdrop is drawn from. */
export interface BackdropContent {
  chart: ChartWithAxes;
  area: Area;
  marks: LoadedMark[];
  labelsAcross: boolean;
}

export function isInBackdrop(mark: LoadedMark): boolean {
  const { kind, role } = mark;
  return isContour(mark) || role === 'axis' || role === 'entry' || kind === 'shade' || kind === 'image';
}

/** It is a picture of its own, so the browser need not paint it again when the data over it change. */
export class Backdrop {
  private readonly layers = { marks: new Layer(), axes: new Layer(), labels: new Layer() };
  readonly element = svg(
    'svg',
    { class: 'backdrop', 'aria-hidden': 'true' },
    ...Object.values(this.layers).map((layer) => layer.element),
  );
  labels: PlacedLabel[] = [];
  private shown: BackdropContent | undefined;

  shows(content: BackdropContent): boolean {
    const { shown } = this;
    if (!shown || !areSame(partsOf(content), partsOf(shown))) return false;
    return content.marks.every((mark, i) => haveSamePoints(mark, shown.marks[i] as LoadedMark));
  }

  /** Is called when the colours or the sizes have changed. */
  forget(): void {
    this.shown = undefined;
  }

  /** Its labels keep clear of the data, and of the data's labels. */
  draw(content: BackdropContent, obstacles: Obstacles, dataLabels: PlacedLabel[]): void {
    const { chart, area, marks, labelsAcross } = content;
    const { layers } = this;
    const labels = new Labels(area);
    const drawing: Drawing = { layer: layers.marks, labels, area, chart, liveMarks: [], canDrag: () => false };
    const contours = marks.filter(isContour);
    const image = marks.find((mark) => mark.kind === 'image');
    layers.marks.draw(() => {
      drawContours(drawing, contours);
      for (const mark of marks.filter((other) => !isContour(other))) drawMark(drawing, mark);
    });
    layers.axes.draw(() => {
      drawAxes(layers.axes, labels, area, chart, { labelsAcross, grid: contours.length === 0 && !image });
      if (chart.z && image) drawColourBar(layers.axes, area, chart.z, image.role ?? '');
    });
    this.labels = labels.place(labels.obstacles(obstacles), dataLabels);
    writeLabels(layers.labels, this.labels, area.em);
    this.shown = content;
  }
}

/** Lists all that a backdrop depends on, but for the marks' points. The area has the ranges that are in force. */
function partsOf({ chart: { title, x, y, z }, area, marks, labelsAcross }: BackdropContent): unknown[] {
  const parts: unknown[] = [area, title, labelsAcross, z && JSON.stringify(z)];
  for (const { label, whole, names } of [x, y]) parts.push(label, whole, names?.join());
  for (const { kind, role, style, text } of marks) parts.push(kind, role, style, text);
  return parts;
}
