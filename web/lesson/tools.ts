import { addressOf } from '../address.ts';
import { button, html } from '../dom.ts';
import { encodeLink } from '../link.ts';
import type { Bench } from './bench.ts';
import { within } from './elements.ts';

/** Puts a figure back as the text describes it, or opens it as it now is in the lab. */
export class Tools {
  private readonly bench: Bench;
  private readonly link = html('a', { class: 'open', target: '_blank' }, 'Open in the lab');
  private readonly reset: HTMLButtonElement;

  constructor(bench: Bench) {
    this.bench = bench;
    const { experiment, view } = bench.figure;
    this.reset = button(
      { class: 'chip' },
      () => bench.store.replace(structuredClone({ experiment, view }), 'step'),
      'Reset',
    );
    within(bench.element, '.tools').append(this.reset, this.link);
    this.update();
  }

  update(): void {
    this.link.href = addressOf(encodeLink(this.bench.store.state)).href;
    this.reset.classList.toggle('idle', this.bench.untouched);
  }
}
