// The one popup in which symbols, headings and the plots' controls explain themselves. It opens for the pointer and for
// the focus, and a click or a tap on a symbol holds it open. The pointer can move onto it, and Escape closes it, as
// WCAG 1.4.13 asks.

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
  const attributes = {
    'aria-label': label,
    'aria-description': description,
    'aria-haspopup': 'dialog',
    'aria-expanded': 'false',
  };
  const toggle = (): void => {
    if (open?.opener === opener && open.isHeld) close();
    else show(opener, explanation, true);
  };
  const opener = button({ class: 'explained', ...attributes }, toggle, ...shown);
  openOnApproach(opener, explanation);
  return opener;
}

/**
 * Makes a control, or a group of them, explain itself. Using it closes the popup, which might hide the effect.
 * A finger cannot point first, so its tap both works the control and explains it.
 */
export function explainControl(control: HTMLElement, text: string): HTMLElement {
  const explanation = { paragraphs: () => [text] };
  for (const part of [control, ...control.querySelectorAll('input')]) assign(part, { 'aria-description': text });
  openOnApproach(control, explanation);
  let isTouched = false;
  control.addEventListener('pointerdown', ({ pointerType }) => {
    isTouched = pointerType === 'touch';
    close();
  });
  control.addEventListener('click', () => {
    if (isTouched) show(control, explanation, false);
    else close();
    isTouched = false;
  });
  control.addEventListener('input', close);
  return control;
}

function openOnApproach(opener: HTMLElement, explanation: Explanation): void {
  opener.addEventListener('focusin', () => {
    if (hasKeyboardFocus(opener) && open?.opener !== opener) show(opener, explanation, false);
  });
  opener.addEventListener('pointerenter', ({ buttons }) => {
    // A finger, or a mouse in the middle of a drag, has a button down.
    if (buttons > 0) return;
    afterPointerDelay(() => {
      if (!open?.isHeld && open?.opener !== opener && opener.isConnected) show(opener, explanation, false);
    });
  });
  opener.addEventListener('pointerleave', onPointerLeave);
}

function hasKeyboardFocus(element: HTMLElement): boolean {
  return element.matches(':focus-visible, :has(:focus-visible)');
}

function afterPointerDelay(action: () => void): void {
  clearTimeout(pointerTimer);
  pointerTimer = setTimeout(action, POINTER_DELAY_MS);
}

function onPointerLeave(): void {
  afterPointerDelay(() => {
    if (open && !open.isHeld && !hasKeyboardFocus(open.opener)) close();
  });
}

function show(opener: HTMLElement, { paragraphs, href, isBelow = false }: Explanation, isHeld: boolean): void {
  close();
  const content: HTMLElement[] = paragraphs().map((text) => html('p', {}, ...withSubscripts(text)));
  if (href) content.push(html('a', { href }, 'More on the page of notation'));
  const label = `${opener.getAttribute('aria-label') ?? opener.textContent}, explained`;
  const popup = html(
    'div',
    { class: 'explanation popup', role: 'dialog', 'aria-label': label, tabindex: -1 },
    ...content,
  );
  popup.addEventListener('pointerenter', () => clearTimeout(pointerTimer));
  popup.addEventListener('pointerleave', onPointerLeave);
  // It may lie over the next thing that a finger wants.
  if (!isHeld && !href) popup.addEventListener('click', close);
  popup.addEventListener('keydown', (event) => leaveByTab(event, opener, popup));
  document.body.append(popup);
  const reposition = (): void => place(popup, opener, isBelow);
  reposition();
  open = { opener, popup, isHeld, listeners: listenWhileOpen(opener, popup, reposition) };
  if (!isHeld) return;
  assign(opener, { 'aria-expanded': 'true' });
  popup.focus({ preventScroll: true });
}

/** The popup is at the end of the page, so Tab is made to go on from its button. */
function leaveByTab(event: KeyboardEvent, opener: HTMLElement, popup: HTMLElement): void {
  const goesToLink = !event.shiftKey && event.target === popup && popup.querySelector('a') !== null;
  if (event.key !== 'Tab' || goesToLink) return;
  if (event.shiftKey) event.preventDefault();
  opener.focus();
  close();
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
  // A new frame may have taken the button away.
  const follow = (): void => (opener.getClientRects().length > 0 ? reposition() : close());
  addEventListener('pointerdown', closeIfElsewhere, options);
  addEventListener('focusin', closeIfElsewhere, options);
  addEventListener('keydown', closeOnEscape, options);
  for (const type of ['scroll', 'resize', 'pointermove']) addEventListener(type, follow, options);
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
  if (open?.isHeld) assign(open.opener, { 'aria-expanded': 'false' });
  open = undefined;
}
