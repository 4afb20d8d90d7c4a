// Two filters with the same settings draw the same curve, and the upper one would hide the lower.

import type { LoadedMark } from '../net/message.ts';
import { areSame } from './same.ts';
import { isFilterStyle } from './shapes.ts';

/** Returns how many marks of other filters lie exactly over the one at the index. It is drawn wider for each. */
export function timesCovered(marks: LoadedMark[], index: number): number {
  const mark = marks[index];
  if (!mark || !isFilterStyle(mark.style) || mark.x.length === 0) return 0;
  const covers = (other: LoadedMark): boolean =>
    other.kind === mark.kind && other.role === mark.role && other.style !== mark.style && haveSamePoints(other, mark);
  return marks.slice(index + 1).filter(covers).length;
}

export function haveSamePoints(a: LoadedMark, b: LoadedMark): boolean {
  return areSame(a.y, b.y) && areSame(a.x, b.x) && areSame(a.z, b.z);
}
