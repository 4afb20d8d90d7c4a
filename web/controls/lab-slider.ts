import { accessTo, type Control } from '../state/access.ts';
import { isFrameMisleading, type Lab, setupOf } from '../state/lab.ts';
import { Slider, type SliderSpec, type SliderState } from '../ui/slider.ts';

export interface LabSliderSpec extends SliderSpec {
  /**
   * Whether only the frame can tell which parameter the slider sets. While the frame is of another experiment, such
   * a slider keeps the user's value, and sets it when the right frame comes.
   */
  needsFrame?: boolean;
}

/** A slider of the lab's sidebar, which a link or a room can lock or hide. */
export class LabSlider extends Slider {
  private readonly lab: Lab;
  private readonly control: Control;
  private readonly needsFrame: boolean;
  /** A value that is waiting for a frame, and the setup that it was meant for. */
  private waiting: { value: number; setup: string } | undefined;
  private generation: number;

  constructor(lab: Lab, control: Control, spec: LabSliderSpec) {
    super(spec);
    this.lab = lab;
    this.control = control;
    this.element.dataset.control = control;
    this.needsFrame = spec.needsFrame ?? false;
    this.generation = lab.store.generation;
  }

  get locked(): boolean {
    return accessTo(this.lab, this.control).locked;
  }

  override update(state: SliderState): void {
    const { lab } = this;
    if (this.waiting?.setup !== this.setup) this.waiting = undefined;
    // Text that could not be read belonged to the experiment that has been replaced.
    if (this.generation !== lab.store.generation) this.entry.replace(undefined);
    this.generation = lab.store.generation;

    const isUnknown = this.needsFrame && isFrameMisleading(lab);
    const known = isUnknown ? { ...state, value: undefined, limits: [], disabled: false } : state;
    const { locked, hidden } = accessTo(lab, this.control);
    super.update({ ...known, value: this.waiting?.value ?? known.value, disabled: known.disabled || locked });
    this.element.hidden = hidden;
    this.element.classList.toggle('unknown', isUnknown);
    // The compact layout leaves out a slider that is of no use here, but keeps one that a link has locked.
    this.element.classList.toggle('unused', Boolean(known.disabled || lab.locked));
    if (!lab.frameIsOfOtherSetup) this.setWaitingValue(state);
  }

  protected override set(value: number): void {
    if (this.needsFrame && this.lab.frameIsOfOtherSetup) this.waiting = { value, setup: this.setup };
    else super.set(value);
  }

  private get setup(): string {
    const { state, generation } = this.lab.store;
    return setupOf(state.experiment, generation);
  }

  private setWaitingValue({ label, disabled }: SliderState): void {
    const value = this.waiting?.value;
    this.waiting = undefined;
    if (value === undefined) return;
    if (disabled) this.lab.showError(`${label} cannot be set in this experiment, so ${value} was not used.`);
    else super.set(value);
  }
}
