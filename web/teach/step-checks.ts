// What the deck editor says about a step while it is being written.

import type { Dial, Frame, Key, Question, Slide } from '../net/protocol.gen.ts';
import { pretty } from '../ui/format.ts';

const MOST_CHOICES = 8;

/** Returns why a step cannot be presented yet, in the form's own words, or "" if it can. */
export function unfinishedPart({ question, key }: Pick<Slide, 'question' | 'key'>): string {
  if (!question) return '';
  const { kind, prompt, choices = [], dial } = question;
  if (prompt === '') return 'the question is blank';
  if (kind === 'choice' && (choices.length < 2 || choices.length > MOST_CHOICES)) {
    return 'there must be two to eight choices, one on each line';
  }
  return (dial && dialFault(dial)) || (key && keyFault(key, kind)) || '';
}

function dialFault({ min, max, step }: Dial): string {
  if (!Number.isFinite(min) || !Number.isFinite(max)) return '“From” and “To” must be numbers';
  if (max <= min) return '“To” must be above “From”';
  if (!step && min <= 0) return 'a logarithmic slider must start above 0';
  return '';
}

function keyFault({ answer, tolerance = 0 }: Key, kind: Question['kind']): string {
  const complete = answer.every(Number.isFinite) && (kind !== 'point' || answer.length === 2);
  if (!complete) return 'the right answer is incomplete, or cannot be read';
  if (kind === 'point' && tolerance <= 0) return '“Right within” must be a distance above 0, in the units of the axes';
  if (kind !== 'choice' && tolerance <= 0) return '“Right within” must say how far off a right answer may be';
  return '';
}

/** Says that a finished question can be asked, and which numbers will count as right. */
export function readyMessage({ question, key }: Pick<Slide, 'question' | 'key'>): string {
  const ready = 'This question is ready to ask.';
  const answer = key?.answer[0];
  if (answer === undefined || !key?.tolerance || key.requires) return ready;
  if (question?.kind === 'point') {
    const centre = key.answer.map((value) => pretty(value, 4)).join(', ');
    return `${ready} Points within ${pretty(key.tolerance, 4)} of (${centre}) count as right.`;
  }
  if (question?.kind !== 'number') return ready;
  const [lowest, highest] = [answer - key.tolerance, answer + key.tolerance].map((end) => pretty(end, 4));
  return `${ready} Answers from ${lowest} to ${highest} count as right.`;
}

/** Whether students give their answer on the first plot. */
export function isAnsweredOnPlot({ kind, axis }: Question): boolean {
  return kind === 'point' || kind === 'sketch' || axis !== undefined;
}

/** Returns why a finished question might still not work in class, or "". The frame is the step's picture. */
export function warningAbout({ question, key, view }: Slide, frame: Frame | undefined): string {
  if (!question) return '';
  const { choices = [], kind, dial } = question;
  if (new Set(choices).size < choices.length) return 'Two of the choices are the same.';
  if (dial && isOutside(key?.answer[0], [dial.min, dial.max])) return 'The right answer is beyond the slider’s ends.';
  if (view.enlarged && isAnsweredOnPlot(question)) return 'The class answers on the first plot, not the enlarged one.';
  const plot = frame?.plots[0];
  if (kind !== 'point' || !plot) return '';
  const chart = plot.charts?.[0];
  if (!chart?.x || !chart.y || plot.name === 'bowl') {
    return 'Students cannot place a point on this plot. Put a flat one first.';
  }
  const zoom = view.ranges?.find((range) => range.chart === chart.key);
  const [x, y] = key?.answer ?? [];
  const outside =
    isOutside(x, zoom?.x ?? [chart.x.min, chart.x.max]) || isOutside(y, zoom?.y ?? [chart.y.min, chart.y.max]);
  return outside ? 'The right answer may be off the plot on a student’s screen. Zoom out, and keep that.' : '';
}

function isOutside(value: number | undefined, ends: number[]): boolean {
  return value !== undefined && (value < Math.min(...ends) || value > Math.max(...ends));
}
