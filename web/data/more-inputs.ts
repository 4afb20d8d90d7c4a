import { html } from '../ui/dom.ts';

/** The engine takes no more, besides x. */
const MOST_INPUTS = 15;

/** Menus for the inputs after x. There is always one more than are in use, which adds the next. */
export class MoreInputs {
  readonly element = html('div', { class: 'more-inputs', hidden: true });
  private readonly options: () => HTMLElement[];

  constructor(options: () => HTMLElement[]) {
    this.options = options;
    this.element.addEventListener('change', () => this.show(this.values));
    this.show([]);
  }

  /** The numbers of the chosen options. There are none while the menus are not offered. */
  get chosen(): number[] {
    return this.element.hidden ? [] : this.values.map(Number);
  }

  offer(isOffered: boolean): void {
    this.element.hidden = !isOffered;
  }

  /** Sets the menus to some options. It keeps those that it has, so that the focus stays. */
  show(values: string[]): void {
    const count = Math.min(values.length + 1, MOST_INPUTS);
    while (this.element.children.length < count) this.element.append(this.newMenu(this.element.children.length));
    while (this.element.children.length > count) this.element.lastElementChild?.remove();
    for (const [i, menu] of this.menus.entries()) menu.value = values[i] ?? '';
  }

  private get menus(): HTMLSelectElement[] {
    return [...this.element.querySelectorAll('select')];
  }

  private get values(): string[] {
    return this.menus.map(({ value }) => value).filter((value) => value !== '');
  }

  private newMenu(index: number): HTMLElement {
    const menu = html('select', { name: `x${index + 2}` }, html('option', { value: '' }, 'none'), ...this.options());
    return html('label', {}, html('span', {}, `Input ${index + 2} is`), menu);
  }
}
