// Checks that JSON from a link or a file has the structure that the page's code relies on. Names, numbers and text
// are left to the engine, which says what is wrong with them.

import type { Experiment, Shape, View } from '../net/protocol.gen.ts';
import { definition, experimentShape, fieldsOf, isTree, type Tree } from './catalogue.ts';

export function isObject(value: unknown): value is Tree {
  return isTree(value) && !Array.isArray(value);
}

const isAbsent = (value: unknown): boolean => value === undefined || value === null;
const isScalar = (value: unknown): boolean => !isTree(value);
const isString = (value: unknown): boolean => typeof value === 'string';

/** An entry of a list of numbers is a scalar, or a pair of them if it is complex. */
function isListEntry(entry: unknown): boolean {
  return [entry].flat().every((part) => part !== null && isScalar(part));
}

function isOptionalArray(value: unknown, isItem: (item: unknown) => boolean): boolean {
  return isAbsent(value) || (Array.isArray(value) && value.every(isItem));
}

/** Reports whether a value has arrays and unions where its shape has them, and no object where it has none. */
function fits(shape: Shape, value: unknown): boolean {
  if (isAbsent(value) || shape.type === 'any') return true;
  if (Array.isArray(value)) return arrayFits(shape, value);
  if (isTree(value)) return objectFits(shape, value);
  if (shape.asText && isString(value)) return true;
  return !shape.item && shape.type !== 'union';
}

function arrayFits({ item, type }: Shape, array: unknown[]): boolean {
  if (item) return array.every((entry) => entry !== null && fits(item, entry));
  return type === 'list' && array.every(isListEntry);
}

function objectFits(shape: Shape, object: Tree): boolean {
  // An object in the place of a list of numbers refers to a recording.
  if (shape.type === 'list') return Object.values(object).every(isScalar);
  if (shape.type === 'named') return Object.values(object).every((value) => fits({ type: 'list' }, value));
  if (!shape.of) return false;
  const variantName = object[definition(shape.of).key ?? ''];
  return isScalar(variantName) && fieldsOf(shape, object).every((field) => fits(field, object[field.name ?? '']));
}

export function isExperiment(value: unknown): value is Experiment {
  if (!isObject(value) || !value.scenario || !value.filters) return false;
  return isOptionalArray(value.start, isListEntry) && fits(experimentShape, value);
}

export function isView(view: unknown): view is View {
  const isPinnedCurve = (curve: unknown): boolean => isObject(curve) && isExperiment(curve.experiment);
  const isRange = (range: unknown): boolean => isObject(range) && Array.isArray(range.x) && Array.isArray(range.y);
  return (
    isObject(view) &&
    isOptionalArray(view.panels, isString) &&
    isOptionalArray(view.lock, isString) &&
    isOptionalArray(view.hide, isString) &&
    isOptionalArray(view.hidden, Number.isInteger) &&
    isOptionalArray(view.separate, Number.isInteger) &&
    isOptionalArray(view.ranges, isRange) &&
    isOptionalArray(view.ghosts, isPinnedCurve) &&
    (isAbsent(view.editor) || Number.isInteger(view.editor)) &&
    (view.at === undefined || Number.isSafeInteger(view.at))
  );
}
