import { accessTo } from '../state/access.ts';
import { definition, variantOf } from '../state/catalogue.ts';
import { setScenario, suitPlotsToScenario } from '../state/edits.ts';
import type { Lab, Part } from '../state/lab.ts';
import { html, setText } from '../ui/dom.ts';
import { note } from './form-builder.ts';

/** Offers each kind of scenario, and says what the chosen one is. */
export class KindChooser implements Part {
  readonly element: HTMLElement;
  private readonly lab: Lab;
  private readonly about = html('p', { class: 'about' });

  constructor(lab: Lab) {
    this.lab = lab;
    const kinds = definition('Scenario').fields.map(({ name = '', label = '' }) => {
      const radio = html('input', { type: 'radio', name: 'scenario.kind', value: name });
      radio.addEventListener('change', () => this.choose(name));
      return html('label', {}, radio, label);
    });
    const choices = html('div', { class: 'tiles', role: 'radiogroup', 'aria-label': 'Kind of problem' }, ...kinds);
    this.element = html('div', {}, choices, this.about, note('Then choose a block of the diagram, to change it.'));
  }

  update(): void {
    const { scenario } = this.lab.store.state.experiment;
    for (const radio of this.element.querySelectorAll('input')) radio.checked = radio.value === scenario.kind;
    setText(this.about, variantOf('Scenario', scenario)?.help ?? '');
  }

  private choose(kind: string): void {
    const { lab } = this;
    lab.store.change((state) => {
      setScenario(state, lab.frame, kind);
      if (!accessTo(lab, 'plots').locked) suitPlotsToScenario(state);
    });
  }
}
