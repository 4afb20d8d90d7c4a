import type { Frame } from '../net/protocol.gen.ts';
import type { Lab } from '../state/lab.ts';
import { MoveTimer } from '../state/move-timer.ts';
import { ruleAt } from '../state/rules.ts';
import { limitsOf } from '../state/step-limits.ts';
import {
  keepingSliders,
  linkableFilters,
  linkedFilters,
  setStep,
  stepAt,
  stepGroups,
  toggleLink,
} from '../state/step-sizes.ts';
import { stepTerms } from '../state/terms.ts';
import { assign, button, byId, setText } from '../ui/dom.ts';
import { LabSlider } from './lab-slider.ts';

const NORMALISED_RANGE = [0.001, 4];
/** How many characters of the filters' names fit beside the main slider. */
const LONGEST_NAMES = 20;

/** The step-size sliders: the main one, which several filters can share, and one for each other filter. */
export class StepSliders {
  readonly main: LabSlider;
  private readonly lab: Lab;
  /** One for each group of filters, starting with the main one. */
  private readonly sliders: LabSlider[];
  private readonly linkButton: HTMLButtonElement;

  constructor(lab: Lab) {
    this.lab = lab;
    this.main = this.makeSlider(0);
    this.sliders = [this.main];
    this.linkButton = button({ class: 'chip' }, () => this.toggleLink());
    this.main.aside.append(this.linkButton);
  }

  update(frame: Frame): void {
    const groups = stepGroups(this.lab.store.state, frame);
    this.setSliderCount(Math.max(1, groups.length));
    for (const [index, slider] of this.sliders.entries()) this.updateSlider(slider, frame, groups[index] ?? []);
    this.updateLinkButton(frame, groups[0] ?? []);
  }

  private makeSlider(index: number): LabSlider {
    const timer = new MoveTimer(this.lab);
    const set = (mu: number): void => this.setStep(index, mu, timer.move());
    return new LabSlider(this.lab, 'step', { symbol: 'μ', needsFrame: true, terms: () => stepTerms(this.lab), set });
  }

  private setSliderCount(count: number): void {
    for (const unused of this.sliders.splice(count)) unused.element.remove();
    while (this.sliders.length < count) {
      const slider = this.makeSlider(this.sliders.length);
      this.sliders.push(slider);
      byId('other-steps').append(slider.element);
    }
  }

  private updateSlider(slider: LabSlider, frame: Frame, group: number[]): void {
    const { store, playback } = this.lab;
    const [first = -1] = group;
    const filter = frame.filters[first];
    const [min = 0, max = 1] = filter?.normalised ? NORMALISED_RANGE : frame.settings.stepRange;
    const shown = group.filter((index) => !store.state.view.hidden?.includes(index));
    const limits = limitsOf(store.state.experiment, frame, shown.length > 0 ? shown : group);
    const label = slider === this.main ? 'Step size' : `${namesOf(frame, group)} step size`;
    const value = stepAt(store.state, frame, first, playback.n);
    slider.update({ label, value, min, max, limits, disabled: !filter });
    if (slider !== this.main) {
      // The rule in the editor has a slider for its step there.
      if (first === store.state.view.editor && ruleAt(store.state.experiment, first)) slider.element.hidden = true;
      return;
    }
    // The limit on a normalised step does not depend on the signals, so no event moves it.
    if (filter) slider.showLimits(limits, filter.normalised ? undefined : frame.settings.limitsUntil);
    else slider.showNote('None of these filters has a step size.');
  }

  /** The button names the main slider's filters. If there are several that could share it, it links or unlinks them. */
  private updateLinkButton(frame: Frame, mainGroup: number[]): void {
    const { state } = this.lab.store;
    const linkable = linkableFilters(state, frame).length;
    const canLink = linkable > 1;
    const isLinked = canLink && linkedFilters(state, frame).length === linkable;
    const action = isLinked ? 'Unlink: give each its own step size' : 'Link: give them one step size';
    const names = namesOf(frame, mainGroup);
    setText(this.linkButton, names.length > LONGEST_NAMES ? `${mainGroup.length} filters` : names);
    assign(this.linkButton, {
      hidden: mainGroup.length === 0,
      disabled: !canLink || this.main.locked || this.lab.frameIsOfOtherSetup,
      'aria-pressed': String(isLinked),
      title: canLink && `${names}. ${action}`,
    });
  }

  private toggleLink(): void {
    const { store, frame } = this.lab;
    if (frame) store.change((state) => toggleLink(state, frame));
  }

  private setStep(slider: number, mu: number, from: number): void {
    const { store, frame } = this.lab;
    if (!frame) return;
    store.change((state) => {
      const filters = stepGroups(state, frame)[slider] ?? [];
      keepingSliders(state, frame, () => setStep(state, filters, mu, from));
    });
  }
}

function namesOf(frame: Frame, filters: number[]): string {
  return filters.map((filter) => frame.filters[filter]?.name).join(', ');
}
