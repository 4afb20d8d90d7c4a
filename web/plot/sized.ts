/** Follows an element's size, so that drawing never has to ask for a layout. */
export class Sized {
  width = 0;
  height = 0;
  em = 12;
  private readonly observer: ResizeObserver;

  constructor(element: HTMLElement, resized: () => void) {
    this.observer = new ResizeObserver(() => {
      this.width = element.clientWidth;
      this.height = element.clientHeight;
      this.em = Number.parseFloat(getComputedStyle(element).fontSize);
      resized();
    });
    this.observer.observe(element);
  }

  stop(): void {
    this.observer.disconnect();
  }
}
