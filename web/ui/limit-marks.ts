// Draws the limits on a step size: as marks on a slider's track, and as a list under it.

import type { Limit } from '../net/protocol.gen.ts';
import { html } from './dom.ts';
import { clamp, formula, pretty } from './format.ts';
import { explained } from './notation.ts';
import type { Track } from './slider-track.ts';

const SIGNS: Record<string, string> = { μms: '●', '2/tr R': '◆', '1/tr R': '◆' };

function signOf({ name }: Limit): string {
  return SIGNS[name] ?? '▲';
}

/** Shades the track beyond a limit, and puts the limit's sign there if it lies on the track. */
export function limitMarks(limit: Limit, track: Track): HTMLElement[] {
  const fraction = track.fractionOf(limit.value);
  const marks = [html('span', { class: 'beyond' })];
  const sign = signOf(limit);
  if (fraction >= 0 && fraction <= 1) marks.push(html('span', { class: 'sign', 'data-sign': sign }, sign));
  for (const mark of marks) mark.style.left = `${100 * clamp(fraction, 0, 1)}%`;
  return marks;
}

/** Gives a limit's sign, name and value. */
export function limitLabel(limit: Limit): HTMLElement {
  const { name, help, value } = limit;
  const symbol = explained(name, [html('span', { class: 'maths' }, ...formula(name))], {
    meaning: help,
    isBelow: true,
  });
  const sign = html('b', { 'aria-hidden': 'true' }, signOf(limit));
  return html('span', { class: 'limit' }, sign, html('span', {}, ...symbol), pretty(value, 3));
}
