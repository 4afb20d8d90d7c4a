import { assign, byId } from './dom.ts';

/** A pane that opens under a button of the page's header. Only one is open at a time, and Escape closes it. */
export class Sheet {
  private static current: Sheet | undefined;

  readonly opener: HTMLElement;
  readonly element: HTMLElement;
  private readonly onToggle: (open: boolean) => void;

  /** A press anywhere else on the page closes the sheet, unless staysOpen is set. */
  constructor(openerId: string, elementId: string, onToggle: (open: boolean) => void, staysOpen = false) {
    this.opener = byId(openerId);
    this.element = byId(elementId);
    this.onToggle = onToggle;
    this.opener.addEventListener('click', () => this.setOpen(!this.isOpen));
    addEventListener('keydown', ({ key }) => {
      if (key !== 'Escape' || !this.isOpen) return;
      this.close();
      this.opener.focus();
    });
    addEventListener('pointerdown', ({ target }) => {
      if (!staysOpen && !this.contains(target)) this.close();
    });
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  open(): void {
    this.setOpen(true);
  }

  close(): void {
    this.setOpen(false);
  }

  /** Takes the sheet and its button off the page, or puts the button back. */
  setHidden(isHidden: boolean): void {
    assign(this.opener, { hidden: isHidden });
    if (isHidden) this.close();
  }

  private contains(target: EventTarget | null): boolean {
    return target instanceof Node && (this.opener.contains(target) || this.element.contains(target));
  }

  private setOpen(open: boolean): void {
    if (open === this.isOpen) return;
    if (open) {
      Sheet.current?.close();
      Sheet.current = this;
    }
    this.element.hidden = !open;
    this.opener.setAttribute('aria-expanded', String(open));
    this.onToggle(open);
  }
}
