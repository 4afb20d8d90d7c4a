import type { App } from '../lab/app.ts';
import type { SavedStep } from '../library/saved-deck.ts';
import { guessesIn } from '../library/saved-lecture.ts';
import { counted } from '../library/wording.ts';
import { guessMarks } from '../question/marks.ts';
import type { Overlay } from '../state/lab.ts';
import { button, html, setText } from '../ui/dom.ts';
import type { Lecture } from './lecture.ts';
import type { OpenDeck } from './open-deck.ts';
import { answersStillFit } from './polls.ts';
import { QuestionForm } from './question-form.ts';
import { readyMessage, unfinishedPart, warningAbout } from './step-checks.ts';
import type { StepDisplay } from './step-display.ts';

interface Parts {
  app: App;
  openDeck: OpenDeck;
  lecture: Lecture;
  stepDisplay: StepDisplay;
}

/** The chosen step's caption and question, which are stored as they are typed. The lab beside it sets the rest. */
export class StepEditor {
  readonly element: HTMLElement;
  private readonly parts: Parts;
  private readonly caption = html('textarea', { name: 'caption', rows: 2, maxlength: 1000 });
  private readonly keepButton = button({ class: 'keep' }, () => this.keepLab(), 'Keep the lab’s changes');
  private readonly formHolder = html('div');
  private readonly message = html('p', { class: 'step-message', role: 'status' });
  /** Set when the fields must be filled in afresh. They are left alone otherwise, since they may be being typed in. */
  private fieldsStale = true;
  /** Set when the step's experiment has been changed under its right answer. */
  private answerInDoubt = false;
  /** Shows the right answer on the plot. */
  private overlay: Overlay | undefined;
  private overlayStep: SavedStep | undefined;

  constructor(parts: Parts) {
    this.parts = parts;
    const { openDeck } = parts;
    this.caption.addEventListener('input', () => openDeck.editStep({ caption: this.caption.value }, this.caption));
    const captionField = html('label', {}, 'Caption', this.caption);
    this.element = html('div', { class: 'step-editor' }, this.keepButton, captionField, this.formHolder, this.message);
    const markStale = () => {
      this.fieldsStale = true;
    };
    openDeck.stepChosen.listen(markStale);
    openDeck.changedElsewhere.listen(markStale);
  }

  update(): void {
    const { app, openDeck, lecture, stepDisplay } = this.parts;
    const { step } = openDeck;
    if (!step || lecture.presenting) {
      if (app.overlay === this.overlay) app.overlay = undefined;
      return;
    }
    if (this.fieldsStale) this.fillFields(step);
    this.keepButton.disabled = !stepDisplay.hasUnkeptChanges;
    this.showMessage(step);
    if (step !== this.overlayStep) this.overlay = answerOverlay(step);
    this.overlayStep = step;
    app.overlay = this.overlay;
  }

  private fillFields(step: SavedStep): void {
    this.fieldsStale = false;
    this.answerInDoubt = false;
    this.caption.value = step.caption;
    const form = new QuestionForm(step, (change, field) => {
      this.answerInDoubt = false;
      this.parts.openDeck.editStep(change, field);
    });
    this.formHolder.replaceChildren(form.element);
  }

  private keepLab(): void {
    const { openDeck, stepDisplay } = this.parts;
    this.answerInDoubt = openDeck.step?.key !== undefined;
    stepDisplay.keepChanges();
    // The button is now disabled, and would drop the focus.
    this.element.closest('li')?.querySelector('button')?.focus();
  }

  private showMessage(step: SavedStep): void {
    const unfinished = unfinishedPart(step);
    const doubt = this.answerInDoubt ? 'Check that the right answer still holds.' : '';
    const warning = unfinished ? `Not ready: ${unfinished}.` : warningAbout(step, this.parts.app.frame) || doubt;
    const aboutVotes = unfinished ? '' : this.aboutVotes(step);
    const text = [aboutVotes, warning].filter(Boolean).join(' ');
    setText(this.message, text || readyMessage(step));
    this.message.hidden = !step.question && !text;
    this.message.classList.toggle('warning', warning !== '');
  }

  /** Says what the edits do to the answers that the class has already given. */
  private aboutVotes(step: SavedStep): string {
    const { lecture, openDeck } = this.parts;
    const poll = lecture.room && lecture.polls.ofStep(openDeck.deck.id, step);
    const count = poll ? guessesIn(poll).length : 0;
    if (!poll || count === 0) return '';
    const answers = counted(count, 'answer');
    if (answersStillFit(poll, step)) return `The vote goes on with its ${answers}, even if you reword it.`;
    return `This change ends the vote and starts afresh. The CSV keeps its ${answers}. Undo brings the vote back.`;
  }
}

function answerOverlay(step: SavedStep): Overlay | undefined {
  const { question, key } = step;
  if (!question || !key?.answer.every(Number.isFinite)) return undefined;
  const marks = guessMarks(question, [key.answer], 'answer', 'right answer');
  return marks.length > 0 ? { marks: () => marks } : undefined;
}
