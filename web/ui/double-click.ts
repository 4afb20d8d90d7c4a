/**
 * A click on a button often puts another control under the pointer, as "Close and show answers" gives way to
 * "Ask again". So the later clicks of a double click count only on the same button, and only while it reads the same.
 */
export function ignoreStrayDoubleClicks(): void {
  let pressed: Element | null = null;
  let pressedText: string | null | undefined;
  const filter = (event: MouseEvent): void => {
    // A click that comes from a key or from the program has no count.
    if (event.detail === 0) return;
    const button = (event.target as Element).closest('button');
    if (event.detail === 1) {
      pressed = button;
      pressedText = button?.textContent;
      return;
    }
    if (!pressed || (button === pressed && button.textContent === pressedText)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // A press can close a gallery or select text, and a double click resets a plot's zoom.
  for (const type of ['mousedown', 'click', 'dblclick'] as const) {
    document.addEventListener(type, filter, { capture: true });
  }
}
