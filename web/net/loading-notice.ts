import { html, setText } from '../ui/dom.ts';

/** Tells the user that a published page is waiting for its engine. Of several notices, the newest is seen. */
export class LoadingNotice {
  private readonly text = html('span', { role: 'status' });
  private readonly bar = html('progress', { 'aria-label': 'The share of the engine that has loaded', value: 0 });
  private readonly element = html('div', { id: 'loading' }, this.text, this.bar);

  showProgress(share: number): void {
    this.show('Loading the engine…');
    this.bar.hidden = false;
    this.bar.value = share;
  }

  /** The reason is a clause. */
  showFailure(reason: string): void {
    this.show(`The engine could not be loaded: ${reason}.`);
    this.bar.hidden = true;
  }

  remove(): void {
    this.element.remove();
  }

  private show(text: string): void {
    if (!this.element.isConnected) {
      document.getElementById('loading')?.remove();
      document.body.append(this.element);
    }
    setText(this.text, text);
  }
}
