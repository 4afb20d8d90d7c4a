// Lists the parameters of an experiment by their dotted paths, so that nobody has to guess one for a sweep or an event.

import type { Experiment, Shape } from '../net/protocol.gen.ts';
import { definition, experimentShape, fieldsOf, isTree, variantOf } from './catalogue.ts';
import { shapeAt } from './parameters.ts';

export interface NamedPath {
  path: string;
  /** Names the parameter as the form does, such as "LMS, Step size". */
  label: string;
}

export interface ParameterPath extends NamedPath {
  /** Whether an event may change it. */
  live: boolean;
  /** Marks a whole source. Its power, which is what a number in its place means, is listed too. */
  isWhole?: boolean;
}

/** These say how the parameters are varied and measured, or hold data. */
const NOT_PARAMETERS = ['version', 'events', 'sweep', 'window', 'recordings', 'rate'];

const MOST_ENTRIES = 8;

/** Returns the parameters in the fields of an object. */
function pathsInFields(fields: Shape[], value: unknown, parent: ParameterPath): ParameterPath[] {
  return fields.flatMap((field) => {
    const name = field.name ?? '';
    const place = {
      path: joinParts(parent.path, name, '.'),
      label: joinParts(parent.label, name === 'scenario' || name === 'filters' ? '' : (field.label ?? name), ', '),
      live: parent.live || field.live === true,
    };
    return pathsIn(field, isTree(value) ? value[name] : undefined, place);
  });
}

function pathsIn(shape: Shape, value: unknown, place: ParameterPath): ParameterPath[] {
  const { item } = shape;
  if (item?.of) {
    const items = Array.isArray(value) ? value : [];
    return items.flatMap((part, index) => {
      const label = itemLabel(item, items, index) ?? `${place.label.replace(/s$/, '')} ${index + 1}`;
      const path = `${place.path}.${index}`;
      const { key } = definition(item.of);
      // A typed rule has no fields that another algorithm could keep.
      const isChoice = key && variantOf(item.of, part)?.name !== 'rule';
      const choice = isChoice ? [{ path: `${path}.${key}`, label: `${label}, Which ${key}`, live: false }] : [];
      return [...pathsIn(item, part, { ...place, path, label }), ...choice];
    });
  }
  if (shape.type === 'named') {
    const fields = Object.keys(value ?? {}).map((name) => ({ type: 'list', name }));
    return pathsInFields(fields, value, place);
  }
  // Free text, such as a rule's, is not a parameter.
  if (shape.type === 'string' && !shape.options) return [];
  if (!shape.of) return [place, ...entryPaths(value, place)];
  const inner = pathsInFields(fieldsOf(shape, value), value, place);
  // A bare number may stand for a source, so the source is a parameter too.
  return definition(shape.of).short ? [{ ...place, isWhole: true }, ...inner] : inner;
}

/** Names an item by its variant, and numbers it if others are of the same, as in "LMS 2". */
function itemLabel({ of }: Shape, items: unknown[], index: number): string | undefined {
  const labels = items.map((item) => variantOf(of, item)?.label);
  const label = labels[index];
  const alike = [...labels.keys()].filter((i) => labels[i] === label);
  return label && alike.length > 1 ? `${label} ${alike.indexOf(index) + 1}` : label;
}

/** Returns the entries of a short list of numbers, such as one coefficient of a plant. */
function entryPaths(value: unknown, place: ParameterPath): ParameterPath[] {
  const isShortList = Array.isArray(value) && value.length <= MOST_ENTRIES && value.every(Number.isFinite);
  if (!isShortList) return [];
  return value.map((_, i) => ({ ...place, path: `${place.path}.${i}`, label: `${place.label}, entry ${i + 1}` }));
}

function joinParts(first: string, second: string, separator: string): string {
  return [first, second].filter(Boolean).join(separator);
}

/** Returns the parameters that a sweep can vary, with those of the filters first. */
export function parameterPaths(experiment: Experiment): ParameterPath[] {
  const fields = fieldsOf(experimentShape, experiment).filter(({ name = '' }) => !NOT_PARAMETERS.includes(name));
  const all = pathsInFields(fields, experiment, { path: '', label: '', live: false });
  const isOfFilter = ({ path }: ParameterPath): boolean => path.startsWith('filters.');
  return [...all.filter(isOfFilter), ...all.filter((parameter) => !isOfFilter(parameter))];
}

/** Returns a menu's paths, with the one that is in use. A file may use one that the menu does not offer. */
export function includingPath(experiment: Experiment, offered: NamedPath[], path: string): NamedPath[] {
  if (offered.some((other) => other.path === path)) return offered;
  return [...offered, { path, label: shapeAt(experiment, path).label ?? 'Another setting' }];
}
