import { accessTo } from '../state/access.ts';
import type { Lab, Part } from '../state/lab.ts';
import { actOnWeights, isFrozenAt, type WeightAction } from '../state/weight-events.ts';
import { assign, button, byId, html, setText } from '../ui/dom.ts';

/** The buttons that clear and freeze the weights at the sample being played. They show only during playback. */
export class WeightButtons implements Part {
  private readonly lab: Lab;
  private readonly element = byId('weight-buttons');
  private readonly freezeButton: HTMLButtonElement;
  private isFrozen = false;

  constructor(lab: Lab) {
    this.lab = lab;
    const clearButton = button(
      { title: 'Start every filter again from zero, at this sample' },
      () => this.act('clear'),
      'Clear',
    );
    this.freezeButton = button({}, () => this.act(this.isFrozen ? 'release' : 'freeze'));
    this.element.append(html('span', {}, 'Weights'), clearButton, this.freezeButton);
  }

  update(): void {
    const { n } = this.lab.playback;
    const { locked, hidden } = accessTo(this.lab, 'filters');
    this.element.hidden = n === undefined || locked || hidden;
    this.isFrozen = isFrozenAt(this.lab.store.state.experiment, n ?? 0);
    const verb = this.isFrozen ? 'Release' : 'Freeze';
    setText(this.freezeButton, verb);
    assign(this.freezeButton, { title: `${verb} the weights of every filter, from this sample on` });
  }

  private act(action: WeightAction): void {
    const { store, playback } = this.lab;
    store.change(({ experiment }) => actOnWeights(experiment, action, playback.n ?? 0));
  }
}
