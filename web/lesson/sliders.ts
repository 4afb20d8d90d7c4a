import type { Experiment, FigureSlider, Limit } from '../net/protocol.gen.ts';
import type { Lab, Part } from '../state/lab.ts';
import { readParameter, shapeAt, writeParameter } from '../state/parameters.ts';
import { limitsOf } from '../state/step-limits.ts';
import { termsAt } from '../state/terms.ts';
import type { Terms } from '../ui/number-entry.ts';
import { Slider } from '../ui/slider.ts';

export function sliderValue(experiment: Experiment, { parameters }: FigureSlider): number {
  return Number(readParameter(experiment, parameters[0] ?? ''));
}

export function setSliderValue(experiment: Experiment, { parameters }: FigureSlider, value: number): void {
  for (const path of parameters) writeParameter(experiment, path, value);
}

/** One of the sliders under a figure. */
export class SliderPart implements Part {
  private readonly lab: Lab;
  private readonly spec: FigureSlider;
  private readonly slider: Slider;

  constructor(lab: Lab, container: HTMLElement, spec: FigureSlider) {
    this.lab = lab;
    this.spec = spec;
    const { symbol = '', step, whole, min } = spec.dial;
    const set = (value: number): void => lab.store.change(({ experiment }) => setSliderValue(experiment, spec, value));
    const terms = (): Terms | undefined => termsAt(lab, spec.parameters[0] ?? '');
    const meaning = shapeAt(lab.store.state.experiment, spec.parameters[0] ?? '').help;
    this.slider = new Slider({ symbol, meaning, step, whole, signed: min < 0, terms, set });
    container.append(this.slider.element);
    this.update();
  }

  update(): void {
    const value = sliderValue(this.lab.store.state.experiment, this.spec);
    const limits = this.limitsToMark();
    this.slider.update({ ...this.spec.dial, value, limits });
    this.slider.showLimits(limits);
  }

  private limitsToMark(): Limit[] {
    const { frame, store } = this.lab;
    if (!this.spec.limits || !frame) return [];
    // A path is like filters.1.mu.
    const filters = this.spec.parameters.map((path) => Number(path.split('.')[1]));
    return limitsOf(store.state.experiment, frame, filters).filter(({ value }) => value <= this.spec.dial.max);
  }
}
