import type { Lab } from '../state/lab.ts';
import { byId } from '../ui/dom.ts';
import { Signal } from '../ui/signal.ts';

const QUERY_OPTION = 'projector';
/** A clicker sends Page Down and Page Up. */
const CLICKER_DIRECTIONS: Record<string, number> = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };
/** The elements that have their own use for letters, and those that have one for the arrow keys. */
const USES_LETTERS = 'textarea, select, input:not([type=range], [type=checkbox], [type=radio])';
const USES_ARROWS = 'input, select, textarea, [role=application]';

function query(): URLSearchParams {
  return new URLSearchParams(location.search);
}

function isWithin({ target }: Event, selector: string): boolean {
  return target instanceof Element && target.matches(selector);
}

function hasModifier({ ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  return ctrlKey || altKey || metaKey;
}

/** Calls an action when a letter is pressed outside any box. "?keys=off" turns all of these off, for speech input. */
export function onLetter(letter: string, action: () => void): void {
  addEventListener('keydown', (event) => {
    // A browser's autofill sends a keydown event that has no key.
    if (event.key?.toLowerCase() !== letter || hasModifier(event) || event.defaultPrevented) return;
    if (!isWithin(event, USES_LETTERS) && query().get('keys') !== 'off') action();
  });
}

/** Projector mode. It is kept in the address's query, and not in the state, so it outlasts a change of experiment. */
export class Projector {
  on = false;
  readonly changed = new Signal();
  /** What the clicker does. By default it steps the playback; a presenter's page replaces this. */
  step = (direction: number): void => this.lab.playback.stepBy(direction);
  /** Whether the clicker's keys are taken. A presenter's page replaces this, to take them in the full lab too. */
  listening = (): boolean => this.on;

  private readonly lab: Lab;
  private readonly button = byId('projector');

  constructor(lab: Lab) {
    this.lab = lab;
    const toggle = (): void => this.set(!this.on);
    this.button.addEventListener('click', toggle);
    onLetter('p', toggle);
    addEventListener('keydown', (event) => this.handleClicker(event), { capture: true });
    addEventListener('popstate', () => this.writeToAddress());
    this.set(query().has(QUERY_OPTION));
  }

  set(on: boolean): void {
    this.on = on;
    this.lab.store.forAudience = on;
    const root = document.documentElement;
    root.classList.toggle('projector', on);
    root.classList.toggle('compact', on || document.body.dataset.page === 'embed');
    if (on) root.dataset.theme = 'light';
    else delete root.dataset.theme;
    this.button.setAttribute('aria-pressed', String(on));
    this.writeToAddress();
    this.changed.emit();
  }

  private writeToAddress(): void {
    const others = query();
    if (others.has(QUERY_OPTION) === this.on) return;
    others.delete(QUERY_OPTION);
    // URLSearchParams would write the option as "projector=", so it is added as text.
    const options = [others.toString(), this.on ? QUERY_OPTION : ''];
    const address = new URL(location.href);
    address.search = options.filter((option) => option !== '').join('&');
    history.replaceState(null, '', address);
  }

  private handleClicker(event: KeyboardEvent): void {
    const direction = CLICKER_DIRECTIONS[event.key];
    if (!direction || isWithin(event, 'dialog *') || !this.listening() || hasModifier(event) || event.shiftKey) return;
    // A slider or a chart keeps its arrow keys, but the clicker must still work while one has the focus.
    if (isWithin(event, event.key.startsWith('Arrow') ? USES_ARROWS : 'textarea')) return;
    event.preventDefault();
    event.stopPropagation();
    this.step(direction);
  }
}
