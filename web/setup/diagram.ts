import type { Algorithm, Scenario } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import { variantOf } from '../state/catalogue.ts';
import type { Lab } from '../state/lab.ts';
import { assign, byId, rebuild, svg } from '../ui/dom.ts';
import { BLOCK_DIAGRAMS } from './block-diagrams.ts';

/** Shows the block diagram of the scenario. Its blocks are buttons, unless a link hides the setup. */
export class Diagram {
  private readonly lab: Lab;
  private readonly element = byId('diagram');

  constructor(lab: Lab, onChoice: (block: string) => void) {
    this.lab = lab;
    const choose = (event: Event): void => {
      const block = (event.target as Element).closest('[role=button]')?.getAttribute('data-block');
      if (!block) return;
      event.preventDefault();
      event.stopPropagation();
      onChoice(block);
    };
    this.element.addEventListener('click', choose);
    this.element.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' || event.key === ' ') choose(event);
    });
  }

  show(openBlock: string | undefined): void {
    const { scenario, filters } = this.lab.store.state.experiment;
    const { hidden } = accessTo(this.lab, 'more');
    const drawing = drawingOf(scenario, filters);
    const markup = drawing.map((part) => part.outerHTML);
    rebuild(this.element, [markup, hidden], () => drawing);
    if (hidden) return;
    for (const part of this.element.querySelectorAll('[data-block]')) {
      const isOpen = part.getAttribute('data-block') === openBlock;
      assign(part, { role: 'button', tabindex: 0, 'aria-pressed': String(isOpen) });
    }
  }
}

function drawingOf(scenario: Scenario, filters: Algorithm[]): SVGElement[] {
  const declared = variantOf('Scenario', scenario);
  // A damaged link can name a scenario that does not exist.
  if (!declared) return [svg('title', {}, 'There is no block diagram.')];
  return [svg('title', {}, `Block diagram. ${declared.help}`), ...BLOCK_DIAGRAMS[scenario.kind](scenario, filters)];
}
