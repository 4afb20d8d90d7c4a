import { at, type LoadedMark, marksOf } from '../net/message.ts';
import { allows } from '../state/lab.ts';
import { Announcer } from '../ui/announcer.ts';
import { pretty } from '../ui/format.ts';
import { centreOf, type Point, type Scale } from '../ui/scale.ts';
import { type DrawnChart, grab, loadableCases, pan, pickableCells, pickCell, zoom } from './actions.ts';
import { describeLoadedCase, loadCase, neighbouringCase } from './cases.ts';
import { handlePoint, isEdge } from './handle.ts';
import { cellAt } from './reading.ts';

/** The direction of each arrow key on the screen. */
export const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOM_FACTORS: Record<string, number> = { '+': 0.8, '=': 0.8, '-': 1.25 };
/** How far a key moves a handle, and how far it pans, in ems. */
const HANDLE_STEP = 0.6;
const PAN_STEP = 1.8;
const NAME_BY_ROLE: Record<string, string> = {
  start: 'the start',
  window: 'the start of the steady-state window',
  here: 'the present setting',
};

const announcer = new Announcer();

/** Lets the keys do to a chart all that the pointer can, and tells a screen reader what came of it. */
export class ChartKeys {
  /** Describes the effect of the last key, once the chart shows it. */
  private describe: ((drawn: DrawnChart) => string) | undefined;

  constructor(element: HTMLElement, currentChart: () => DrawnChart | undefined) {
    element.addEventListener('keydown', (event) => {
      const drawn = currentChart();
      if (!drawn || event.ctrlKey || event.metaKey || event.altKey) return;
      const used = this.press(drawn, event);
      if (used) event.preventDefault();
    });
    for (const type of ['blur', 'pointerdown']) {
      element.addEventListener(type, () => {
        this.describe = undefined;
      });
    }
  }

  /** Is called each time that the chart has been drawn. */
  announce(drawn: DrawnChart): void {
    if (this.describe) announcer.say(this.describe(drawn));
  }

  /** Acts on a key, and reports whether it had a use. */
  private press(drawn: DrawnChart, { key, shiftKey }: KeyboardEvent): boolean {
    const { lab, area, pen } = drawn;
    const direction = ARROWS[key];
    const factor = ZOOM_FACTORS[key];
    const mark = shiftKey ? undefined : movableMark(drawn);
    const cases = shiftKey ? undefined : loadableCases(drawn);
    if (direction && pen) {
      pen.nudge(direction, area);
    } else if (direction && cases) {
      loadCase(lab, cases, neighbouringCase(lab.store.state.experiment, cases, direction));
      this.describe = describeLoadedCase;
    } else if (direction && mark) {
      moveMark(drawn, mark, direction);
      this.describe = describePlace;
    } else if (direction && allows(lab, 'move')) {
      pan(drawn, [PAN_STEP * area.em * direction[0], PAN_STEP * area.em * direction[1]]);
      this.describe = describeRanges;
    } else if (factor && allows(lab, 'move')) {
      zoom(drawn, centreOf(area), factor);
      this.describe = describeRanges;
    } else {
      return false;
    }
    return true;
  }
}

/** Says what the keys do on a chart. It is empty if they do nothing. */
export function keyHelp(drawn: DrawnChart): string {
  if (drawn.pen) return drawn.pen.help;
  const uses: string[] = [];
  const mark = movableMark(drawn);
  if (mark) uses.push(`The arrow keys move ${NAME_BY_ROLE[mark.role ?? '']}.`);
  if (loadableCases(drawn)) uses.push('The arrow keys load a neighbouring case.');
  if (allows(drawn.lab, 'move')) uses.push('Shift with an arrow key pans; plus and minus zoom.');
  return uses.join(' ');
}

/** Returns what the plain arrow keys move: a handle, or the present setting on the stability map. */
function movableMark(drawn: DrawnChart): LoadedMark | undefined {
  const marks = marksOf(drawn.chart);
  if (pickableCells(drawn)) return marks.find(({ role }) => role === 'here');
  return marks.find(({ kind, role }) => kind === 'handle' && allows(drawn.lab, role));
}

function moveMark(drawn: DrawnChart, mark: LoadedMark, [dx, dy]: Point): void {
  const { area } = drawn;
  const [x, y] = handlePoint(area, mark);
  const cells = pickableCells(drawn);
  if (cells) {
    const { column, row } = cellAt(cells, area, [x, y]);
    pickCell(drawn, cells, { column: column + dx, row: row - dy });
    return;
  }
  // An edge moves by at least one sample, or in a short run it would round back to where it was.
  const leastStep = isEdge(mark) ? area.x.to(1) - area.x.to(0) : 0;
  const step = Math.max(HANDLE_STEP * area.em, leastStep);
  grab(drawn, mark)([x + step * dx, y + step * dy]);
}

function describePlace(drawn: DrawnChart): string {
  const mark = movableMark(drawn);
  if (!mark) return '';
  const coordinates = [`${drawn.chart.x.label} = ${pretty(at(mark.x, 0), 3)}`];
  if (!isEdge(mark)) coordinates.push(`${drawn.chart.y.label} = ${pretty(at(mark.y, 0), 3)}`);
  return `${NAME_BY_ROLE[mark.role ?? '']} is at ${coordinates.join(', ')}`;
}

function describeRanges({ chart, area }: DrawnChart): string {
  const ends = ({ domain }: Scale): string => domain.map((end) => pretty(end, 3)).join(' to ');
  return `${chart.x.label} from ${ends(area.x)}, ${chart.y.label} from ${ends(area.y)}`;
}
