import type { Scenario } from '../net/protocol.gen.ts';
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
    const { scenario } = this.lab.store.state.experiment;
    const lengths = ['tones', 'references', 'moreInputs'].map((name) => Reflect.get(scenario, name)?.length);
    rebuild(byId('diagram'), [scenario.kind, Boolean(Reflect.get(scenario, 'd')), lengths], () => drawingOf(scenario));
  }
}

function drawingOf(scenario: Scenario): SVGElement[] {
  const declared = variantOf('Scenario', scenario);
  // A damaged link can name a scenario that does not exist.
  if (!declared) return [svg('title', {}, 'There is no block diagram.')];
  return [svg('title', {}, `Block diagram. ${declared.help}`), ...BLOCK_DIAGRAMS[scenario.kind](scenario)];
}
