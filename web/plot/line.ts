import { at, type LoadedMark } from '../net/message.ts';
import { clipLine, untilExit } from '../ui/clip.ts';
import type { Point } from '../ui/scale.ts';
import { classesOf, type Drawing, linePixelsOf, pixelsOf, pointsReached, unfolds } from './drawing.ts';
import { pathOf } from './path.ts';
import { arrowhead, isFilterStyle, marker } from './shapes.ts';

/** The style sheet has a width for a line that up to this many others cover. */
const MOST_COVERED = 3;
/** A label can be read over these lines, which are pale. */
const PALE_ROLES = ['faint', 'single', 'pinned', 'through'];

/** Draws a line. During playback, the part that is still to come is faint. */
export function drawLine(drawing: Drawing, mark: LoadedMark): void {
  const { layer, labels, area } = drawing;
  const avoid = (pieces: Point[][]): void => labels.avoidLine(PALE_ROLES.includes(mark.role ?? '') ? [] : pieces);
  const all = linePixelsOf(area, mark);
  const reached = unfolds(mark) ? all.slice(0, pointsReached(mark, drawing.now)) : all;
  if (reached.length < all.length) {
    const whole = clipLine(area, untilExit(area, all).points);
    layer.add('path', { class: `${classesOf(mark, 'line')} ahead`, d: pathOf(whole) });
    avoid(whole);
    reached.push(...linkToNow(drawing, mark, reached.length));
  }
  const { points, leaves } = unfolds(mark) ? untilExit(area, reached) : { points: reached, leaves: false };
  const pieces = clipLine(area, points);
  const covered = drawing.covered ? Math.min(drawing.covered, MOST_COVERED) : undefined;
  layer.add('path', {
    class: classesOf(mark, 'line'),
    d: pathOf(pieces),
    'data-name': mark.name,
    'data-covered': covered,
  });
  avoid(pieces);

  const end = pieces.at(-1)?.at(-1);
  if (!end) return;
  if (mark.name && unfolds(mark)) drawEnd(drawing, mark, end, leaves ? points.at(-2) : undefined);
  // The curves lie above the floor, so its label goes below it.
  if (mark.text) labels.atEnd(mark.text, classesOf(mark), pieces, mark.role === 'floor');
}

/** A path has points only at some instants. Between them, it is extended to where its filter is now. */
function linkToNow({ area, chart, now, liveMarks }: Drawing, mark: LoadedMark, reached: number): Point[] {
  if (chart.x.time || at(mark.n, reached - 1) === now) return [];
  const present = liveMarks.find(({ role, name }) => role === 'now' && name === mark.name);
  return present ? pixelsOf(area, present) : [];
}

/**
 * Ends a curve with its filter's marker or, if it leaves the frame, with an arrow from its last point inside.
 * A curve that runs to the end of the time axis needs neither.
 */
function drawEnd({ layer, area, chart, now }: Drawing, mark: LoadedMark, end: Point, leavesFrom?: Point): void {
  if (chart.x.time && end[0] >= area.right - 0.3 * area.em) return;
  if (leavesFrom) {
    layer.add('path', { class: classesOf(mark, 'arrowhead'), d: arrowhead(leavesFrom, end, 0.95 * area.em) });
  } else if (isFilterStyle(mark.style) && now === undefined) {
    layer.add('path', { class: classesOf(mark, 'dots end'), d: marker(mark.style, end, 0.27 * area.em) });
  }
}
