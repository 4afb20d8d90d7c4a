import { assign, button, html, setText } from './dom.ts';
import type { Gallery } from './gallery.ts';

/** A button that shows what has been chosen from a gallery, and opens the gallery. */
export class GalleryButton {
  readonly element: HTMLButtonElement;
  /** The cards that can be chosen. By default all can. */
  offered: string[] | undefined;
  private readonly gallery: Gallery;
  private readonly text = html('span');

  constructor(gallery: Gallery, label: string, choose: (name: string) => void) {
    this.gallery = gallery;
    const onClose = (): void => assign(this.element, { 'aria-expanded': 'false', 'aria-controls': undefined });
    const open = (): void => {
      assign(this.element, { 'aria-expanded': 'true', 'aria-controls': gallery.id });
      gallery.open({ current: this.element.value, offered: this.offered, choose, onClose });
    };
    // A screen reader gives a combobox's label and then its text, as it does for a menu.
    const role = { role: 'combobox', 'aria-label': label, 'aria-haspopup': 'dialog', 'aria-expanded': 'false' };
    this.element = button({ class: 'opens-gallery', ...role }, open, this.text);
  }

  show(name: string, text: string): void {
    assign(this.element, { value: name });
    setText(this.text, text);
  }

  /** A room may lock the page while the gallery is open. */
  setLocked(isLocked: boolean): void {
    assign(this.element, { disabled: isLocked });
    if (isLocked && this.element.getAttribute('aria-expanded') === 'true') this.gallery.close();
  }
}
