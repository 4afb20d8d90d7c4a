import type { LoadedMark } from '../net/message.ts';
import type { FilterInfo, Plot } from '../net/protocol.gen.ts';
import { button, html, rebuild } from '../ui/dom.ts';
import { withSubscripts } from '../ui/format.ts';
import { type Look, legendEntries, legendKey, swatch } from './legend.ts';

/** Returns a plot's caption. What it says of playback is left out while the finished run is shown. */
export function captionOf({ caption = '' }: Plot, isInPlayback: boolean): string {
  return isInPlayback ? caption : caption.replace(/; playback shows[^.]*/, '');
}

/** What stands under a panel's charts: the legend, a button for each pinned experiment, and the caption. */
export class Caption {
  readonly element = html('figcaption');
  private readonly unpin: (index: number) => void;

  constructor(unpin: (index: number) => void) {
    this.unpin = unpin;
  }

  update(text: string, marks: LoadedMark[], filters: FilterInfo[], pinnedLabels: string[]): void {
    const filterKeys = filterEntries(filters, marks);
    const otherKeys = legendEntries(marks);
    rebuild(this.element, [filterKeys, otherKeys, pinnedLabels, text], () => [
      ...filterKeys.map(([name, look]) => legendKey(name, look, 'of-filter')),
      ...otherKeys.map(([name, look]) => legendKey(name, look)),
      ...pinnedLabels.map((label, index) => this.pinnedKey(label, index)),
      html('span', { class: 'remark' }, ...withSubscripts(text)),
    ]);
  }

  private pinnedKey(label: string, index: number): HTMLElement {
    const attributes = { class: 'key pinned', title: 'Remove these pinned curves' };
    return button(attributes, () => this.unpin(index), swatch({ kind: 'line', role: 'pinned' }), `${label} ×`);
  }
}

/** Names the filters that are drawn, if there is more than one. It leaves out those that a mark's own legend names. */
export function filterEntries(filters: FilterInfo[], marks: LoadedMark[]): [text: string, look: Look][] {
  const drawn = filters.filter(({ style }) => marks.some((mark) => mark.style === style && mark.role !== 'pinned'));
  if (drawn.length < 2) return [];
  const unnamed = drawn.filter(({ name }) => !marks.some((mark) => mark.legend === name));
  return unnamed.map(({ name, setting, style }) => [
    setting ? `${name} (${setting})` : name,
    { kind: 'line', role: 'exact', style },
  ]);
}
