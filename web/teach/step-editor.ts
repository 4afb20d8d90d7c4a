import type { App } from '../app.ts';
import { button, html, rebuild, setText } from '../dom.ts';
import type { Slide } from '../protocol.gen.ts';
import type { Decks } from './decks.ts';
import type { Lecture } from './lecture.ts';
import { QuestionForm } from './question-form.ts';

/** The chosen step's caption and question. Its experiment and plots are set in the lab beside it. */
export class StepEditor {
  readonly element: HTMLElement;
  private readonly app: App;
  private readonly decks: Decks;
  private readonly lecture: Lecture;
  private readonly caption = html('textarea', { name: 'caption', rows: 2, maxlength: 1000 });
  private readonly keep: HTMLElement;
  private readonly holder = html('div');
  private readonly fault = html('p', { class: 'fault', role: 'alert' });
  private form: QuestionForm | undefined;
  /** Counts the times that a step was entered. The fields are filled afresh only then. */
  private visits = 0;

  constructor(app: App, decks: Decks, lecture: Lecture) {
    this.app = app;
    this.decks = decks;
    this.lecture = lecture;
    this.keep = button({ class: 'keep' }, () => this.edit(app.store.state), 'Keep the lab’s changes in this step');
    this.caption.addEventListener('change', () => this.edit({ caption: this.caption.value }));
    const caption = html('label', {}, 'Caption', this.caption);
    this.element = html('div', { class: 'step-editor' }, this.keep, caption, this.holder, this.fault);
    lecture.entered.listen(() => this.visits++);
  }

  private edit(change: Partial<Slide>): void {
    const { decks, lecture } = this;
    decks.change(({ steps }) => Object.assign(steps[lecture.progress.index] ?? {}, structuredClone(change)));
    const { deck } = decks;
    const doubt = change.experiment && lecture.step?.key ? 'Check that the right answer still holds.' : '';
    const say = (text: string) => deck === decks.deck && setText(this.fault, text);
    decks.check({ ...deck, steps: [lecture.step] }).then(
      () => say(doubt),
      (error: Error) => say(`${error.message.replace(/^step 1, /, '')}.`),
    );
  }

  update(): void {
    const { app, lecture } = this;
    const { step, progress } = lecture;
    if (!step || progress.presenting) {
      if (app.overlay === this.form?.overlay) app.overlay = undefined;
      return;
    }
    rebuild(this.holder, this.visits, () => {
      this.caption.value = step.caption;
      setText(this.fault, '');
      this.form = new QuestionForm(step, (change) => this.edit(change));
      return [this.form.element];
    });
    const { experiment, view } = app.store.state;
    this.keep.hidden = JSON.stringify([experiment, view]) === JSON.stringify([step.experiment, step.view]);
    app.overlay = this.form?.overlay;
  }
}
