import type { Algorithm, Scenario } from '../net/protocol.gen.ts';
import { variantOf } from '../state/catalogue.ts';
import type { Lab, Part } from '../state/lab.ts';
import { byId, rebuild, svg } from '../ui/dom.ts';
import { BLOCK_DIAGRAMS } from './block-diagrams.ts';

/** Shows the block diagram of the scenario. */
export class Diagram implements Part {
  private readonly lab: Lab;

  constructor(lab: Lab) {
    this.lab = lab;
  }

  update(): void {
    const { scenario, filters } = this.lab.store.state.experiment;
    const drawing = drawingOf(scenario, filters);
    const markup = drawing.map((part) => part.outerHTML);
    rebuild(byId('diagram'), markup, () => drawing);
  }
}

function drawingOf(scenario: Scenario, filters: Algorithm[]): SVGElement[] {
  const declared = variantOf('Scenario', scenario);
  // A damaged link can name a scenario that does not exist.
  if (!declared) return [svg('title', {}, 'There is no block diagram.')];
  return [svg('title', {}, `Block diagram. ${declared.help}`), ...BLOCK_DIAGRAMS[scenario.kind](scenario, filters)];
}
