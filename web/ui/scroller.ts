import { debounce } from './debounce.ts';
import { assign } from './dom.ts';

const PAUSE_MS = 200;

function overflows({ scrollWidth, clientWidth, scrollHeight, clientHeight }: Element): boolean {
  // The sizes are rounded, so they can differ by one pixel when nothing overflows.
  return scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
}

/** Makes an element a stop for the Tab key while it overflows, so that the keyboard can scroll it. */
export function scroller<E extends Element>(element: E): E {
  const check = debounce(PAUSE_MS, () => assign(element, { tabindex: overflows(element) ? 0 : undefined }));
  new ResizeObserver(check).observe(element);
  new MutationObserver(check).observe(element, { childList: true, characterData: true, subtree: true });
  return element;
}
