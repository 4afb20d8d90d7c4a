// Rounds numbers, and writes numbers and formulae for the page.

import { html } from './dom.ts';
import { colourOf, runsOf } from './symbols.ts';

/** Rounds to a number of significant digits. */
export function round(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** Writes a number as it could be typed. A whole number is written in full, unless it is huge. */
export function plain(value: number, digits = 4): string {
  const size = Math.abs(value);
  if (Number.isInteger(value) && size < 1e7) return String(value);
  const rounded = round(value, digits);
  if (size < 1e-4 || size >= 1e7) return rounded.toExponential().replace('e+', 'e');
  return String(rounded);
}

/** Writes a number for reading: with a true minus sign, or as a dash if it is not finite. */
export function pretty(value: number, digits = 4): string {
  return Number.isFinite(value) ? plain(value, digits).replace(/^-/, '−') : '–';
}

/** Typesets the subscripts of λmax, Jmin and their like in a sentence, and colours the sliders' symbols. */
export function withSubscripts(sentence: string): (Node | string)[] {
  return runsOf(sentence).flatMap(({ text, colour, isSubscript }) =>
    colour || isSubscript ? html(isSubscript ? 'sub' : 'span', { class: colour }, text) : withWholeNumbers(text),
  );
}

/** The group makes a split keep each number, at the odd positions. */
const NUMBER_WITH_HYPHEN = /([−-]?[\d.]+e-\d+|\d+-QAM)/;

/** A browser would break the line at the hyphen of 3.34e-5 or 16-QAM. */
function withWholeNumbers(text: string): (Node | string)[] {
  return text.split(NUMBER_WITH_HYPHEN).map((part, i) => (i % 2 === 0 ? part : html('span', { class: 'whole' }, part)));
}

/** The parts of a formula: an upright word, a letter with any accent and any subscript, or a run of anything else. */
const FORMULA_PART =
  /sign|tr |\b(?:max|min|exp|mod|real|trace|zeros)(?=\()|\bif |(?<letter>[A-Za-zα-ω]\p{M}?)(?<subscript>(?:max|min|ms)(?!\())?|[^A-Za-zα-ω]+/gu;

/** Typesets a formula, with its letters in italics. */
export function formula(text: string): (Node | string)[] {
  return [...text.matchAll(FORMULA_PART)].flatMap(({ 0: part, groups: { letter, subscript } = {} }) => {
    if (!letter) return part;
    const colour = { class: colourOf(part) };
    const parts: (Node | string)[] = [html('i', colour, letter)];
    return subscript ? [...parts, html('sub', colour, subscript)] : parts;
  });
}
