// How each type of parameter is typed in the setup.

import type { Clip } from '../data/clips.ts';
import type { List, Shape } from '../net/protocol.gen.ts';
import { numberFormat, type TextFormat } from '../ui/number-entry.ts';
import {
  parseList,
  parseNumber,
  parseSquareMatrix,
  withPlainMinus,
  writeList,
  writeMatrix,
} from '../ui/number-text.ts';

/** Text is JSON if it has quotes, braces, nested brackets, or one of JSON's three words. */
const LOOKS_LIKE_JSON = /["{]|^\[.*\[|\b(true|false|null)\b/;
const WORD = /^[a-z][a-z-]*$/i;
/** A comma in such text is a decimal mark, and does not separate two entries. */
const ONE_NUMBER = /^[^\d[]?\d*[.,]?\d+(e\D?\d+)?$/i;

/** Text that mentions the sample n is kept as it is typed, and the engine works it out at each sample. */
const MENTIONS_N = /\bn\b/;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error('it is neither a list of numbers nor valid JSON');
  }
}

/** Anything but a clip is a mistake in a file, and is shown as it is. */
function describeClip(clip: Clip): string {
  return clip.recording ? `“${clip.name ?? clip.recording}”` : JSON.stringify(clip);
}

const word: TextFormat<string> = { parse: (text) => text, write: String };

const matrix: TextFormat<List[]> = { parse: parseSquareMatrix, write: (rows) => writeMatrix(rows) };

/** A list of numbers. A clip of a recording can stand for one: it is typed as JSON, and shown by its name. */
const list: TextFormat<List | Clip> = {
  parse: (text, evaluate) => (text.startsWith('{') ? (parseJson(text) as Clip) : parseList(text, evaluate)),
  write: (value) => (Array.isArray(value) ? writeList(value) : describeClip(value)),
};

/** A list of numbers, or text in n that stands for one. */
const listOrFormula: TextFormat<List | Clip | string> = {
  parse: (text, evaluate) => (isFormula(text) ? withPlainMinus(text) : list.parse(text, evaluate)),
  write: (value) => (typeof value === 'string' ? value : list.write(value)),
};

function isFormula(text: string): boolean {
  return MENTIONS_N.test(text) && !/["{]/.test(text);
}

/** A list whose entries can be of any type. */
const listOfAnything: TextFormat<unknown[]> = {
  parse(text, evaluate) {
    if (LOOKS_LIKE_JSON.test(text)) return [parseJson(text)].flat();
    return WORD.test(text) ? [text] : parseList(text, evaluate);
  },
  write: (values) => (values.every((value) => typeof value === 'number') ? writeList(values) : JSON.stringify(values)),
};

const NUMBER = String.raw` *-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)? *`;
/** A range that uses no names and no units, and so means the same in a file. */
const PLAIN_RANGE = new RegExp(`^(${NUMBER}(:${NUMBER}){1,2}|(lin|log)space\\(${NUMBER},${NUMBER},${NUMBER}\\))$`);

/** A sweep's values. A range is kept as it was typed. */
export const sweepValuesFormat: TextFormat<unknown[] | string> = {
  parse(text, evaluate) {
    const values = listOfAnything.parse(text, evaluate);
    return PLAIN_RANGE.test(text) ? text : values;
  },
  write: (values) => (Array.isArray(values) ? listOfAnything.write(values) : String(values)),
};

/** An event's value, which can be of any type. */
const anything: TextFormat<unknown> = {
  parse(text, evaluate) {
    if (isFormula(text)) return withPlainMinus(text);
    if (LOOKS_LIKE_JSON.test(text)) return parseJson(text);
    if (WORD.test(text)) return text;
    if (ONE_NUMBER.test(text)) return parseNumber(text, evaluate);
    const numbers = parseList(text, evaluate);
    return numbers.length === 1 && !text.includes('[') ? numbers[0] : numbers;
  },
  write(value) {
    if (typeof value === 'string' && (WORD.test(value) || isFormula(value))) return value;
    return Array.isArray(value) ? listOfAnything.write(value) : JSON.stringify(value);
  },
};

function formatOfType({ type, item, formula }: Shape): TextFormat<unknown> {
  if (item?.type === 'list') return matrix;
  if (type === 'list') return formula ? listOrFormula : list;
  if (type === 'any') return anything;
  if (type === 'string') return word;
  return numberFormat();
}

export function formatFor(shape: Shape): TextFormat<unknown> {
  const format = formatOfType(shape);
  const write = (value: unknown): string => {
    try {
      return format.write(value);
    } catch {
      // A file can hold a value of the wrong type. It is shown as it is, and the engine says what is wrong with it.
      return JSON.stringify(value);
    }
  };
  return { parse: format.parse, write };
}
