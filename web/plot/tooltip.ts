import { assign, html } from '../ui/dom.ts';
import { clamp } from '../ui/format.ts';
import type { Area, Point } from '../ui/scale.ts';
import { legendKey } from './legend.ts';
import type { Reading } from './reading.ts';

const MOST_ROWS = 12;
/** The gap between the pointer and the tooltip, in pixels. */
const GAP = 14;
/** The least gap between the tooltip and the side of the window. */
const MARGIN = 4;

/** The box that lists a chart's values at the pointer. */
export class Tooltip {
  readonly element = html('div', { class: 'tooltip', hidden: true });

  hide(): void {
    assign(this.element, { hidden: true });
  }

  /** Puts the box on the side of the pointer that has more room, and then wholly within the window. */
  show({ heading, rows }: Reading, area: Area, [x, y]: Point): void {
    const { element } = this;
    const lines = rows
      .slice(-MOST_ROWS)
      .map(({ mark, text }) => html('div', {}, legendKey(mark.name ?? '', mark), html('b', {}, text)));
    element.replaceChildren(html('div', { class: 'heading' }, heading), ...lines);
    element.hidden = false;

    const { offsetWidth: width, offsetHeight: height } = element;
    const chartLeft = element.parentElement?.getBoundingClientRect().left ?? 0;
    const beside = x > (area.left + area.right) / 2 ? x - GAP - width : x + GAP;
    const rightmost = document.documentElement.clientWidth - MARGIN - width;
    const left = clamp(chartLeft + beside, MARGIN, rightmost) - chartLeft;
    // In a narrow window the box may be pushed over the pointer. It then goes below the chart.
    const top = area.top + 4;
    const hidesPointer = x > left && x < left + width && y < top + height + GAP;
    element.style.transform = `translate(${left}px, ${hidesPointer ? area.bottom + 3 * area.em : top}px)`;
  }
}
