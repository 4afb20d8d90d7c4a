import { presetGalleryButton } from '../controls/preset-gallery.ts';
import type { App } from '../lab/app.ts';
import { newStep } from '../library/saved-deck.ts';
import type { Slide } from '../net/protocol.gen.ts';
import { byId, html } from '../ui/dom.ts';
import { Signal } from '../ui/signal.ts';
import { attempt } from './attempt.ts';
import { onClick } from './on-click.ts';
import type { OpenDeck } from './open-deck.ts';

const MOST_STEPS = 200;
const FAILURE = 'The step was not added';

/** Adds a step after the chosen one: what the lab shows, a preset, or a lesson's figure. */
export class StepAdder {
  readonly added = new Signal();
  private readonly app: App;
  private readonly openDeck: OpenDeck;
  private readonly menu = byId<HTMLSelectElement>('add-from');
  /** The value of an option of the menu is an index into this. */
  private readonly offered: Slide[] = [];

  constructor(app: App, openDeck: OpenDeck) {
    this.app = app;
    this.openDeck = openDeck;
    onClick('add-step', () => attempt(FAILURE, () => this.addLab()));
    this.menu.append(html('option', { value: '', hidden: true }, '+ Add a lesson’s figure'));
    this.menu.addEventListener('change', () => {
      const slide = this.offered[Number(this.menu.value)];
      this.menu.value = '';
      if (slide) void attempt(FAILURE, () => this.add(slide));
    });
    const presetButton = presetGalleryButton('Add a preset', ({ title, experiment, view }) => {
      void attempt(FAILURE, () => this.add({ caption: title, experiment, view }));
    });
    presetButton.show('', '+ Add a preset');
    presetButton.element.id = 'add-preset';
    this.menu.before(presetButton.element);
  }

  /** Puts a group of steps in the menu. */
  offer(label: string, slides: Slide[]): void {
    const group = html('optgroup', { label });
    for (const slide of slides) {
      const text = slide.question ? `${slide.caption} (question)` : slide.caption;
      group.append(html('option', { value: this.offered.length }, text));
      this.offered.push(slide);
    }
    this.menu.append(group);
  }

  addLab(): void {
    this.add({ caption: '', ...this.app.store.state });
  }

  private add(slide: Slide): void {
    const { steps, stepIndex } = this.openDeck;
    if (steps.length >= MOST_STEPS) throw new Error(`a deck has at most ${MOST_STEPS} steps`);
    const index = Math.min(steps.length, stepIndex + 1);
    this.openDeck.edit((deck) => deck.steps.splice(index, 0, newStep(slide)));
    this.openDeck.chooseStep(index);
    this.added.emit();
  }
}
