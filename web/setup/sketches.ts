import { post } from '../net/http.ts';
import type { Experiment, SketchAnswer } from '../net/protocol.gen.ts';
import { html, rebuild } from '../ui/dom.ts';
import { drawSketch } from './sketch-drawing.ts';

/** Shows the engine's small pictures of the block that is being edited. */
export class Sketches {
  readonly element = html('div', { class: 'sketches' });
  private experiment: Experiment | undefined;
  private block: string | undefined;
  private request = new AbortController();

  show(experiment: Experiment, block: string | undefined): void {
    if (experiment === this.experiment && block === this.block) return;
    if (block !== this.block) this.draw({});
    this.experiment = experiment;
    this.block = block;
    this.request.abort();
    this.request = new AbortController();
    if (block) void this.fetch(experiment, block, this.request.signal);
  }

  private async fetch(experiment: Experiment, block: string, signal: AbortSignal): Promise<void> {
    const answer = await post('sketch', { experiment, block }, signal)
      .then((response) => response.json() as Promise<SketchAnswer>)
      .catch(() => undefined);
    if (signal.aborted) return;
    // The lab says why an experiment cannot be drawn. The last axes keep their room, so that the boxes stay still.
    this.element.classList.toggle('outdated', answer === undefined);
    if (answer) this.draw(answer);
  }

  private draw({ sketches = [] }: SketchAnswer): void {
    rebuild(this.element, sketches, () => sketches.map(drawSketch));
  }
}
