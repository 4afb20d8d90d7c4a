import { html } from '../dom.ts';

/** Follows the size of a chart, of its type and of its lines, so that drawing never has to ask for a layout. */
export class Sized {
  width = 0;
  height = 0;
  em = 12;
  /** The unit of line widths, as in marks.css. */
  pen = 12;
  private readonly observer: ResizeObserver;

  constructor(element: HTMLElement, resized: () => void) {
    const ruler = element.appendChild(html('span', { class: 'ruler' }));
    this.observer = new ResizeObserver(() => {
      const { fontSize, height } = getComputedStyle(ruler);
      this.width = element.clientWidth;
      this.height = element.clientHeight;
      this.em = Number.parseFloat(fontSize);
      this.pen = Number.parseFloat(height);
      resized();
    });
    this.observer.observe(element);
    this.observer.observe(ruler);
  }

  stop(): void {
    this.observer.disconnect();
  }
}
