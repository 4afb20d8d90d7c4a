import type { Mark } from '../net/protocol.gen.ts';
import { html, svg } from '../ui/dom.ts';
import { withSubscripts } from '../ui/format.ts';
import { takesBadge } from './badges.ts';
import { classesOf } from './drawing.ts';
import { dotShape, hatching } from './shapes.ts';

/** What decides how a mark looks. */
export type Look = Pick<Mark, 'kind' | 'role' | 'style'>;

/** Returns a small sample of a mark. */
export function swatch(look: Look): SVGElement {
  const { kind, role = '' } = look;
  const sample = svg('svg', { class: 'swatch', viewBox: '0 0 22 12', 'aria-hidden': 'true' });
  const add = (shape: string, d: string): void => sample.append(svg('path', { class: classesOf(look, shape), d }));
  const isFilled = kind === 'shade' || kind === 'band' || kind === 'bars';
  const isDotted = kind === 'dots' || kind === 'stems';
  if (isFilled) add(kind, 'M4 1h14v10H4z');
  if (kind === 'shade') add('hatching', hatching(role, [4, 11], [11, 1]) + hatching(role, [11, 11], [18, 1]));
  if (!isFilled && !isDotted) add('line', 'M1 6h20');
  if (isDotted || takesBadge(look)) add('dots', dotShape(look, [11, 6], 3.6));
  return sample;
}

/** Returns one entry for each legend text. A text that marks of several colours share is drawn in none. */
export function legendEntries(marks: Mark[]): [text: string, look: Look][] {
  const entries = new Map<string, Look>();
  for (const { legend, kind, role, style } of marks) {
    if (!legend) continue;
    const isShared = entries.has(legend) && entries.get(legend)?.style !== style;
    entries.set(legend, { kind, role, style: isShared ? '' : style });
  }
  return [...entries];
}

/** Returns a swatch with its text. */
export function legendKey(text: string, look: Look, classes = ''): HTMLElement {
  const key = html('span', { class: `key ${classes}` }, ...withSubscripts(text));
  // The colour bar is the swatch of an image.
  if (look.kind !== 'image') key.prepend(swatch(look));
  return key;
}
