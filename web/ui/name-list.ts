import type { NamedValue } from '../net/protocol.gen.ts';
import { button, html } from './dom.ts';
import { pretty } from './format.ts';

/** Explains the names that a box takes. It floats by the box while something is being typed there. */
export class NameList {
  readonly element = html('span', { class: 'entry-names', role: 'status' });
  private readonly input: HTMLInputElement;
  private readonly names: () => NamedValue[] | undefined;

  constructor(input: HTMLInputElement, names: () => NamedValue[] | undefined) {
    this.input = input;
    this.names = names;
    input.addEventListener('focus', () => this.show());
    input.addEventListener('input', () => this.show());
    input.addEventListener('change', () => this.hide());
    input.addEventListener('blur', () => this.hide());
    input.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape' || key === 'Enter') this.hide();
    });
  }

  private hide(): void {
    this.element.replaceChildren();
  }

  private show(): void {
    const names = this.names();
    if (!names || this.element.hasChildNodes() || document.activeElement !== this.input) return;
    const has = (wanted: string): boolean => names.some(({ name }) => name === wanted);
    const example = has('lmax') ? '0.05*2/lmax' : `0.1/${has('trR') ? 'trR' : 'M'}`;
    const rows = names.flatMap(({ name, help, value }) => [
      html('code', {}, name),
      html('span', {}, ` ${help} `),
      html('span', {}, `${pretty(value, 3)} `),
    ]);
    const heading = html(
      'span',
      { class: 'heading' },
      'A number, or a share of a limit: ',
      html('code', {}, example),
      ' ',
    );
    this.element.append(heading, ...rows);
    if (this.input.inputMode === 'decimal') this.element.append(this.lettersButton());
  }

  /** A phone's keypad for numbers has no letters. */
  private lettersButton(): HTMLButtonElement {
    const useLetters = (): void => {
      this.input.inputMode = 'text';
      this.input.blur();
      this.input.focus();
    };
    const letters = button({ tabindex: -1 }, useLetters, 'Type with letters');
    letters.addEventListener('mousedown', (event) => event.preventDefault());
    return letters;
  }
}
