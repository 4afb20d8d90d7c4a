import { Signal } from './dom.ts';
import type { Experiment, View } from './protocol.gen.ts';

/** All that a link holds. */
export interface State {
  experiment: Experiment;
  view: View;
}

/** How a change enters the browser's history. */
export type Change = 'step' | 'amend' | 'restore';

/**
 * Holds the state. A gesture is one press of a pointer or key: its changes make one step of
 * history, and the axes hold still until it ends.
 */
export class Store {
  state: State;
  /** Counts the times that the state was replaced as a whole. */
  generation = 0;
  inGesture = false;
  readonly changed = new Signal<Change>();
  readonly gestureEnded = new Signal();
  private gestureHasStep = false;

  constructor(state: State) {
    this.state = state;
    const begin = (event: Event) => {
      if (event instanceof KeyboardEvent && event.repeat) return;
      this.inGesture = true;
      this.gestureHasStep = false;
    };
    const end = () => {
      if (!this.inGesture) return;
      this.inGesture = this.gestureHasStep = false;
      this.gestureEnded.emit();
    };
    for (const type of ['pointerdown', 'touchstart', 'keydown']) addEventListener(type, begin, true);
    // A native slider goes on following a finger after the pointer is cancelled, until the touch ends.
    for (const type of ['pointerup', 'touchend', 'touchcancel', 'keyup', 'change'])
      addEventListener(
        type,
        (event) => {
          if (type !== 'change' || event.target instanceof HTMLSelectElement) end();
        },
        true,
      );
    addEventListener('blur', end);
  }

  /** Changes the state as a step that Back undoes. */
  change(edit: (draft: State) => void): void {
    if (this.apply(edit, this.gestureHasStep ? 'amend' : 'step')) this.gestureHasStep = this.inGesture;
  }

  /** Changes the state without a step of its own. */
  amend(edit: (draft: State) => void): void {
    this.apply(edit, 'amend');
  }

  replace(state: State, change: Change): void {
    this.state = state;
    this.generation++;
    this.changed.emit(change);
  }

  private apply(edit: (draft: State) => void, change: Change): boolean {
    const draft = structuredClone(this.state);
    edit(draft);
    if (JSON.stringify(draft) === JSON.stringify(this.state)) return false;
    this.state = draft;
    this.changed.emit(change);
    return true;
  }
}
