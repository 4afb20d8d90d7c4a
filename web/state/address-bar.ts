// Keeps the address bar and the store in step, in both directions.

import { isFramed } from '../ui/framed.ts';
import { decodeLink, encodeLink } from './link.ts';
import type { Change, State, Store } from './store.ts';

/** Browsers refuse changes to the history that come much faster than this. */
const AMEND_DELAY_MS = 350;

export interface AddressBarOptions {
  /** Is told why a link cannot be opened. */
  showError(message: string): void;
  /** Is called for an address that holds no link. By default the present state is written there. */
  onNoLink?(): void;
  /** While it returns true, Back and Forward change nothing. */
  ignoresBack?(): boolean;
}

/** Opens the link in the address bar, and from then on keeps the two in step. */
export function syncAddressBar(store: Store, options: AddressBarOptions): void {
  new AddressBar(store, options).open();
}

class AddressBar {
  private readonly store: Store;
  private readonly options: AddressBarOptions;
  /** A state that is waiting to replace the one in the address bar. */
  private pending: { state: State; timer: number } | undefined;

  constructor(store: Store, options: AddressBarOptions) {
    this.store = store;
    this.options = options;
    const flush = (): void => this.flush();
    store.changed.listen((change) => this.record(change));
    store.gestureEnded.listen(flush);
    // A click's handler may move on in the history, or may change the state, so the link is written before and after it.
    addEventListener('click', flush, { capture: true });
    addEventListener('click', flush);
    addEventListener('popstate', () => {
      if (options.ignoresBack?.()) this.record('step');
      else this.open();
    });
  }

  open(): void {
    const { store, options } = this;
    this.dropPending();
    try {
      if (location.hash.length > 1) store.replace(decodeLink(location.hash), 'restore');
      else if (options.onNoLink) options.onNoLink();
      else history.replaceState(null, '', encodeLink(store.state));
    } catch (error) {
      options.showError((error as Error).message);
    }
  }

  private record(change: Change): void {
    if (change === 'restore') return;
    const { state } = this.store;
    if (change === 'step' && !isFramed) {
      this.flush();
      history.pushState(null, '', encodeLink(state));
    } else {
      const timer = this.pending?.timer ?? setTimeout(() => this.flush(), AMEND_DELAY_MS);
      this.pending = { state, timer };
    }
  }

  private flush(): void {
    if (this.pending) history.replaceState(null, '', encodeLink(this.pending.state));
    this.dropPending();
  }

  private dropPending(): void {
    clearTimeout(this.pending?.timer);
    this.pending = undefined;
  }
}
