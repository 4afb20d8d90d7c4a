import { html } from '../ui/dom.ts';

/** In centimetres. */
export interface FigureSize {
  width: number;
  height: number;
}

/** Smaller axes would be all labels, and a larger PNG is more than some browsers can make. */
const SHORTEST = 5;
const LONGEST = 40;

function lengthBox(label: string, value: number): HTMLInputElement {
  return html('input', { type: 'number', min: SHORTEST, max: LONGEST, step: 'any', value, 'aria-label': label });
}

/** The choice of a bare figure, with no title or caption, and of its size. */
export class FigureSizeControl {
  private readonly isBare = html('input', { type: 'checkbox', id: 'bare-figure' });
  // These suit one column of a two-column paper.
  private readonly width = lengthBox('Width in centimetres', 8.8);
  private readonly height = lengthBox('Height in centimetres', 6.5);
  private readonly lengths = html('span', { hidden: true }, this.width, ' × ', this.height, ' cm');
  readonly element = html(
    'div',
    { class: 'row figure-size' },
    html('label', {}, this.isBare, ' No title or caption, at a size that I choose'),
    this.lengths,
  );

  constructor() {
    this.isBare.addEventListener('change', () => {
      this.lengths.hidden = !this.isBare.checked;
    });
  }

  /** Returns undefined if the figure is to have its title and caption. It throws if a length is out of range. */
  chosenSize(): FigureSize | undefined {
    if (!this.isBare.checked) return undefined;
    const width = this.width.valueAsNumber;
    const height = this.height.valueAsNumber;
    if (![width, height].every((length) => length >= SHORTEST && length <= LONGEST)) {
      throw new Error(`its width and its height must each be from ${SHORTEST} to ${LONGEST} cm`);
    }
    return { width, height };
  }
}
