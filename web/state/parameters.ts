// Reads and writes an experiment's parameters by their dotted paths, such as "filters.0.mu".

import type { Experiment, Shape } from '../net/protocol.gen.ts';
import { definition, experimentShape, isTree, shapeOfPart, type Tree } from './catalogue.ts';

/** Returns the object that a value stands for, when it was left to its default or written as a bare number. */
function expand(shape: Shape, value: unknown): Tree {
  const given = value ?? structuredClone(shape.default) ?? (shape.item ? [] : {});
  if (isTree(given)) return given;
  return { [definition(shape.of).short ?? '']: given };
}

/** Where a parameter is: the object that holds it, and its name and shape there. */
interface Location {
  parent: Tree;
  name: string;
  shape: Shape;
}

/** Returns the shape of a part. The value of an event has that of the parameter that it changes. */
function shapeWithin(experiment: Experiment, shape: Shape, parent: Tree, name: string): Shape {
  const changed = shape.of === 'Event' && name === 'value' ? String(parent.parameter) : undefined;
  return changed && !changed.startsWith('events') ? shapeAt(experiment, changed) : shapeOfPart(shape, parent, name);
}

/** Follows a path. For writing, the objects that had to be expanded on the way are kept in the experiment. */
function locate(experiment: Experiment, path: string, purpose: 'read' | 'write'): Location {
  const names = path.split('.');
  const last = names.pop() ?? '';
  let parent = experiment as unknown as Tree;
  let shape = experimentShape;
  for (const name of names) {
    shape = shapeWithin(experiment, shape, parent, name);
    const child = expand(shape, parent[name]);
    if (purpose === 'write') parent[name] = child;
    parent = child;
  }
  return { parent, name: last, shape: shapeWithin(experiment, shape, parent, last) };
}

/** Returns a parameter's value, or undefined if it is left to its own default. */
export function readParameter(experiment: Experiment, path: string): unknown {
  const { parent, name } = locate(experiment, path, 'read');
  return parent[name];
}

/** Returns what the engine declares about a parameter. Its type is "any" if the path leads nowhere. */
export function shapeAt(experiment: Experiment, path: string): Shape {
  return locate(experiment, path, 'read').shape;
}

/** Sets a parameter, and clears those that cannot be given with it. Undefined returns it to its default. */
export function writeParameter(experiment: Experiment, path: string, value: unknown): void {
  const { parent, name, shape } = locate(experiment, path, 'write');
  if (value === undefined) {
    delete parent[name];
    return;
  }
  parent[name] = value;
  for (const replaced of shape.replaces ?? []) delete parent[replaced];
}

/** Cuts the starting weights short, or pads them with zeros, if any are given. */
export function resizeStart(experiment: Experiment, taps: number): void {
  const { start } = experiment;
  if (start) experiment.start = Array.from({ length: taps }, (_, i) => start[i] ?? 0);
}
