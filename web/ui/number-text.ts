// Turns typed text into numbers, lists and matrices, and back. Only a plain number is read here, so that it needs no
// server. The engine reads everything else. Every parser throws an Error that says why it cannot.

import type { List, TypedText } from '../net/protocol.gen.ts';

/** Returns the rows of the engine's value for some text. */
export type Evaluate = (typed: TypedText) => List[];

/** The minus sign, and the dashes that keyboards and word processors put in its place. */
const MINUS_SIGNS = /[\u2010-\u2015\u2212\ufe58\ufe63]/g;
/** Digits with at most one decimal point or comma, and perhaps a sign and an exponent. */
const PLAIN_NUMBER = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
/** A number such as 1,000, whose comma could be a decimal mark or could set off the thousands. */
const POSSIBLE_THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

export function withPlainMinus(text: string): string {
  return text.replace(MINUS_SIGNS, '-');
}

/** Returns the value of a plain number that has only one meaning, and undefined for any other text. */
export function plainNumber(typed: string): number | undefined {
  const text = withPlainMinus(typed).trim();
  if (!PLAIN_NUMBER.test(text) || POSSIBLE_THOUSANDS.test(text)) return undefined;
  const value = Number(text.replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

/** Reads one real number, which may be arithmetic such as 1/6. A comma in it is a decimal mark. */
export function parseNumber(text: string, evaluate: Evaluate): number {
  return plainNumber(text) ?? Number(evaluate({ text, form: 'number' })[0]?.[0]);
}

/** Reads one row or one column of numbers. */
export function parseList(text: string, evaluate: Evaluate): List {
  return withRealEntries(evaluate({ text, form: 'list' })[0] ?? []);
}

export function parseSquareMatrix(text: string, evaluate: Evaluate): List[] {
  return evaluate({ text, form: 'matrix' }).map(withRealEntries);
}

/** The engine writes every entry of a complex row as a pair. A real one is shorter as a number. */
function withRealEntries(row: List): List {
  return row.map((entry) => (Array.isArray(entry) && entry[1] === 0 ? entry[0] : entry));
}

type NumberWriter = (value: number) => string;

function writeRow(row: List, writeNumber: NumberWriter): string {
  const entries = row.map((entry) => {
    if (typeof entry === 'number') return writeNumber(entry);
    const [re, im] = entry;
    return `${writeNumber(re)}${im < 0 ? '' : '+'}${writeNumber(im)}j`;
  });
  return entries.join(' ');
}

export function writeList(list: List, writeNumber: NumberWriter = String): string {
  return `[${writeRow(list, writeNumber)}]`;
}

export function writeMatrix(rows: List[], writeNumber: NumberWriter = String): string {
  return `[${rows.map((row) => writeRow(row, writeNumber)).join('; ')}]`;
}
