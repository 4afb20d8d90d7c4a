import type { Frame, List, Settings } from '../net/protocol.gen.ts';
import { MOST_TAPS, setTaps, sharedEvenly } from '../state/edits.ts';
import { isFrameMisleading, type Lab, type Part } from '../state/lab.ts';
import { readParameter, writeParameter } from '../state/parameters.ts';
import { byId, html } from '../ui/dom.ts';
import { explained } from '../ui/notation.ts';
import { LabSlider } from './lab-slider.ts';
import { StepSliders } from './step-sliders.ts';

function tapsNote(settings: Settings | undefined): string {
  if (settings?.fixedTaps) return 'This scenario fixes the number of weights.';
  if (!settings || settings.inputs === 1) return '';
  return `${settings.taps / settings.inputs} for each of ${settings.inputs} inputs, one input after another.`;
}

/** The sidebar's sliders: the step sizes, the eigenvalue spread and the taps. */
export class Sliders implements Part {
  private readonly lab: Lab;
  private readonly steps: StepSliders;
  private readonly spread: LabSlider;
  private readonly taps: LabSlider;
  private readonly holdLoad = html('input', { type: 'checkbox', 'aria-label': 'hold μ·tr R' });
  /** The starting weights as they were before the present drag of the taps. */
  private startBeforeDrag: List | undefined;

  constructor(lab: Lab) {
    this.lab = lab;
    this.steps = new StepSliders(lab);
    this.spread = new LabSlider(lab, 'spread', {
      symbol: 'χ',
      needsFrame: true,
      set: (spread) => this.setSpread(spread),
    });
    this.taps = new LabSlider(lab, 'taps', {
      symbol: 'M',
      whole: true,
      typedRange: { min: 1, max: MOST_TAPS },
      set: (taps) => this.setTaps(taps),
    });
    this.taps.aside.append(html('label', {}, this.holdLoad, 'hold\u00a0'), ...explained('μ·tr R', ['μ·tr R']));
    this.holdLoad.addEventListener('change', () =>
      lab.store.change(({ view }) => {
        view.holdLoad = this.holdLoad.checked || undefined;
      }),
    );
    lab.store.gestureEnded.listen(() => {
      this.startBeforeDrag = undefined;
    });
    byId('sliders').append(this.steps.main.element, this.spread.element, this.taps.element);
  }

  update(): void {
    const { frame } = this.lab;
    byId('sliders').hidden = !frame;
    if (!frame) return;
    this.steps.update(frame);
    this.updateSpread(frame);
    this.updateTaps(frame);
  }

  /** The engine says which parameter sets the spread, since that depends on the scenario. */
  private setSpread(spread: number): void {
    const path = this.lab.frame?.settings.spreadPath;
    if (path) this.lab.store.change(({ experiment }) => writeParameter(experiment, path, spread));
  }

  private setTaps(wanted: number): void {
    const { store, frame } = this.lab;
    if (!frame) return;
    const taps = sharedEvenly(wanted, frame.settings.inputs, store.state.experiment.taps ?? frame.settings.taps);
    // A drag that passes through a few taps on its way to many must not cut the starting weights short.
    const start = this.startBeforeDrag ?? store.state.experiment.start;
    if (store.inGesture) this.startBeforeDrag = start;
    store.change((state) => {
      state.experiment.start = start;
      setTaps(state, frame, taps);
    });
  }

  private updateSpread({ settings }: Frame): void {
    const { spreadPath, spread, spreadNote } = settings;
    const given = spreadPath ? readParameter(this.lab.store.state.experiment, spreadPath) : undefined;
    const value = typeof given === 'number' ? given : (spread ?? undefined);
    this.spread.update({ label: 'Eigenvalue spread', value, min: 1, max: 1000, disabled: !spreadPath });
    this.spread.showNote(spreadNote);
  }

  private updateTaps(frame: Frame): void {
    const { experiment, view } = this.lab.store.state;
    const settings = isFrameMisleading(this.lab) ? undefined : frame.settings;
    const fixedTaps = settings?.fixedTaps ?? false;
    const value = typeof experiment.taps === 'number' ? experiment.taps : settings?.taps;
    this.taps.update({ label: 'Taps', value, min: 1, max: 256, disabled: fixedTaps });
    const isRefused = this.lab.fault && this.lab.stale && settings && value !== undefined && value > settings.taps;
    this.taps.showNote(isRefused ? `It last ran with ${settings.taps}.` : tapsNote(settings));
    this.taps.aside.hidden = fixedTaps;
    this.holdLoad.checked = view.holdLoad === true;
    this.holdLoad.disabled = this.taps.locked;
  }
}
