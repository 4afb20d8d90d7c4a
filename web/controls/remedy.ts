import { post } from '../net/http.ts';
import type { Remedy, RemedyAnswer, RemedyRequest } from '../net/protocol.gen.ts';
import { accessTo } from '../state/access.ts';
import { setOnlyStep, setSamples } from '../state/edits.ts';
import type { Lab, Part } from '../state/lab.ts';
import { writeParameter } from '../state/parameters.ts';
import { stepGroups } from '../state/step-sizes.ts';
import { byId, setText } from '../ui/dom.ts';

/** The controls must be still for this long before the lab searches. */
const STILL_MS = 120;

/** A search for a remedy. It is for one experiment, and says nothing of another. */
interface Search {
  key: string;
  filters: number[];
  controller: AbortController;
  found?: Remedy;
}

/**
 * The button under the sentence. It appears only once the lab has run its change and seen it work. On a
 * recording it comes with a sentence of its own, since the runs behind that are too slow to be part of a frame.
 */
export class RemedyButton implements Part {
  private readonly lab: Lab;
  private readonly button = byId<HTMLButtonElement>('fix');
  private readonly advice = byId('advice');
  private search: Search | undefined;

  constructor(lab: Lab) {
    this.lab = lab;
    this.button.addEventListener('click', () => this.apply());
  }

  update(): void {
    const request = this.wantedRequest();
    const key = request && JSON.stringify(request);
    if (key !== this.search?.key) {
      this.search?.controller.abort();
      this.search = request && this.startSearch(request);
    }
    this.draw();
  }

  private wantedRequest(): RemedyRequest | undefined {
    const { frame, fault, stale, store } = this.lab;
    if (!frame?.verdict.wantsRemedy || frame.progress < 1 || fault || stale || accessTo(this.lab, 'presets').locked) {
      return undefined;
    }
    const { filter } = frame.verdict;
    const filters = stepGroups(store.state, frame).find((group) => group.includes(filter)) ?? [filter];
    return { experiment: store.state.experiment, view: { hidden: store.state.view.hidden }, filters };
  }

  private startSearch(request: RemedyRequest): Search {
    const search: Search = {
      key: JSON.stringify(request),
      filters: request.filters,
      controller: new AbortController(),
    };
    const { signal } = search.controller;
    setTimeout(async () => {
      // During a drag the state changes more often than this part is updated.
      if (signal.aborted || JSON.stringify(this.wantedRequest()) !== search.key) return;
      try {
        const response = await post('remedy', request, signal);
        search.found = ((await response.json()) as RemedyAnswer).remedy;
        this.draw();
      } catch {
        // Nobody asked for this search, so its failure only means that there is no button.
      }
    }, STILL_MS);
    return search;
  }

  private draw(): void {
    const remedy = this.search?.found;
    this.button.hidden = !remedy;
    this.button.title = remedy?.help ?? '';
    setText(this.button, remedy?.label ?? '');
    setText(this.advice, remedy?.advice ?? '');
    byId('finding').classList.toggle('advised', Boolean(remedy?.advice));
  }

  private apply(): void {
    // The state may have changed since the button was last drawn.
    this.update();
    if (!this.search?.found) return;
    const { filters, found } = this.search;
    this.lab.store.change((state) => {
      if (found.mu) setOnlyStep(state, filters, found.mu);
      if (found.samples) setSamples(state, found.samples);
      for (const { parameter, value } of found.changes ?? []) writeParameter(state.experiment, parameter, value);
    });
  }
}
