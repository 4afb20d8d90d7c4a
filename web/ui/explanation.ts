// The one popup in which symbols and headings explain themselves. It opens for the pointer and for the focus, and a
// click or a tap holds it open. The pointer can move onto it, and Escape closes it, as WCAG 1.4.13 asks.

import { assign, button, html } from './dom.ts';
import { clamp, withSubscripts } from './format.ts';

/** A pointer that only passes over a symbol opens nothing, and one that crosses the gap to the popup closes nothing. */
const POINTER_DELAY_MS = 300;
const GAP_PX = 6;

export interface Explanation {
  /** The first paragraph is always the same. Any others may change with the experiment. */
  paragraphs(): string[];
  /** Where the page of notation says more. */
  href?: string;
  /** Puts the popup under its button, where it would otherwise cover the control that it is about. */
  isBelow?: boolean;
}

/** The explanation that is open. */
let open: { opener: HTMLElement; popup: HTMLElement; isHeld: boolean; listeners: AbortController } | undefined;
let pointerTimer: number | undefined;

/** Returns a button that shows something, and explains it. */
export function explainingButton(label: string, shown: (Node | string)[], explanation: Explanation): HTMLElement {
  const [description] = explanation.paragraphs();
  const attributes = { 'aria-label': label, 'aria-description': description, 'aria-expanded': 'false' };
  const toggle = (): void => {
    if (open?.opener === opener && open.isHeld) close();
    else show(opener, explanation, true);
  };
  const opener = button({ class: 'explained', ...attributes }, toggle, ...shown);
  opener.addEventListener('focus', () => {
    if (opener.matches(':focus-visible') && open?.opener !== opener) show(opener, explanation, false);
  });
  opener.addEventListener('pointerenter', ({ buttons }) => {
    // A finger, or a mouse in the middle of a drag, has a button down.
    if (buttons > 0) return;
    afterPointerDelay(() => {
      if (!open?.isHeld && open?.opener !== opener && opener.isConnected) show(opener, explanation, false);
    });
  });
  opener.addEventListener('pointerleave', onPointerLeave);
  return opener;
}

function afterPointerDelay(action: () => void): void {
  clearTimeout(pointerTimer);
  pointerTimer = setTimeout(action, POINTER_DELAY_MS);
}

function onPointerLeave(): void {
  afterPointerDelay(() => {
    if (open && !open.isHeld && !open.opener.matches(':focus-visible')) close();
  });
}

function show(opener: HTMLElement, { paragraphs, href, isBelow = false }: Explanation, isHeld: boolean): void {
  close();
  const content = paragraphs().map((text) => html('span', {}, ...withSubscripts(text)));
  // Tab stops at the link only in a popup that is held open, or it would stop twice at every symbol.
  if (href) content.push(html('a', { href, tabindex: isHeld ? 0 : -1 }, 'More on the page of notation'));
  const popup = html('span', { class: 'explanation', role: 'note', popover: 'manual', tabindex: -1 }, ...content);
  popup.addEventListener('pointerenter', () => clearTimeout(pointerTimer));
  popup.addEventListener('pointerleave', onPointerLeave);
  // It follows its button in the page, which is the order for Tab and for a screen reader.
  opener.after(popup);
  popup.showPopover();
  const reposition = (): void => place(popup, opener, isBelow);
  reposition();
  assign(opener, { 'aria-expanded': String(isHeld) });
  open = { opener, popup, isHeld, listeners: listenWhileOpen(opener, popup, reposition) };
}

function listenWhileOpen(opener: HTMLElement, popup: HTMLElement, reposition: () => void): AbortController {
  const listeners = new AbortController();
  const options = { capture: true, signal: listeners.signal };
  const closeIfElsewhere = ({ target }: Event): void => {
    const isWithin = target instanceof Node && (opener.contains(target) || popup.contains(target));
    if (!isWithin) close();
  };
  const closeOnEscape = ({ key }: KeyboardEvent): void => {
    if (key !== 'Escape') return;
    if (popup.contains(document.activeElement)) opener.focus();
    close();
  };
  addEventListener('pointerdown', closeIfElsewhere, options);
  addEventListener('focusin', closeIfElsewhere, options);
  addEventListener('keydown', closeOnEscape, options);
  for (const type of ['scroll', 'resize']) addEventListener(type, reposition, options);
  return listeners;
}

/** Puts the popup over or under its button, as asked if there is room. */
function place(popup: HTMLElement, opener: HTMLElement, isBelow: boolean): void {
  const { left, top, bottom } = opener.getBoundingClientRect();
  const above = top - GAP_PX - popup.offsetHeight;
  const farthestLeft = document.documentElement.clientWidth - GAP_PX - popup.offsetWidth;
  const below = bottom + GAP_PX;
  const goesBelow = above < 0 || (isBelow && below + popup.offsetHeight <= innerHeight);
  popup.style.top = `${goesBelow ? below : above}px`;
  popup.style.left = `${clamp(left - 2 * GAP_PX, GAP_PX, farthestLeft)}px`;
}

function close(): void {
  clearTimeout(pointerTimer);
  open?.listeners.abort();
  open?.popup.remove();
  open?.opener.setAttribute('aria-expanded', 'false');
  open = undefined;
}
