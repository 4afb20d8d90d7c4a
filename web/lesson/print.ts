import { byId } from '../dom.ts';
import type { Bench } from './bench.ts';

const nextFrame = () => new Promise(requestAnimationFrame);

/** Runs the figures that have not yet been seen before printing, and unfolds the derivations. */
export function preparePrinting(benches: Bench[]): void {
  const button = byId<HTMLButtonElement>('print');
  const printAll = async () => {
    button.disabled = true;
    await Promise.all(benches.map((bench) => bench.load()));
    for (const bench of benches) bench.paint();
    // A new chart is drawn once it has been laid out.
    await nextFrame();
    await nextFrame();
    button.disabled = false;
    print();
  };
  button.addEventListener('click', printAll);
  addEventListener('keydown', (event) => {
    if (event.key !== 'p' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    printAll();
  });

  let unfolded: HTMLDetailsElement[] = [];
  addEventListener('beforeprint', () => {
    unfolded = [...document.querySelectorAll<HTMLDetailsElement>('details:not([open])')];
    for (const fold of unfolded) fold.open = true;
  });
  addEventListener('afterprint', () => {
    for (const fold of unfolded) fold.open = false;
  });
}
