import type { App } from '../lab/app.ts';
import { sameContent } from '../library/json.ts';
import type { Slide } from '../net/protocol.gen.ts';
import type { Change, State } from '../state/store.ts';
import { isExperiment } from '../state/structure.ts';
import type { Lecture } from './lecture.ts';
import type { OpenDeck } from './open-deck.ts';
import { isAnsweredOnPlot } from './step-checks.ts';

/** Returns the lab's state for a step. A question that is answered on the first plot needs that plot in view. */
function stateInClass({ experiment, view, question }: Slide): State {
  const hidesFirstPlot = view.enlarged && question && isAnsweredOnPlot(question);
  return { experiment, view: hidesFirstPlot ? { ...view, enlarged: undefined } : view };
}

/** Makes the lab show the chosen step, and hides the step's results until its question is revealed. */
export class StepDisplay {
  private readonly app: App;
  private readonly openDeck: OpenDeck;
  private readonly lecture: Lecture;

  constructor(app: App, openDeck: OpenDeck, lecture: Lecture) {
    this.app = app;
    this.openDeck = openDeck;
    this.lecture = lecture;
    app.locked = lecture.resultsHidden;
    openDeck.stepChosen.listen(() => this.show('step'));
    openDeck.changedElsewhere.listen((earlier) => {
      if (!lecture.presenting && !this.differsFrom(earlier)) this.show('amend');
    });
    lecture.changed.listen(() => {
      app.locked = lecture.resultsHidden;
    });
    lecture.revealed.listen(() => {
      // The run is played over the class's answers. A sweep's answer is in all its runs, so it is shown finished.
      const isStill = app.store.state.experiment.sweep || matchMedia('(prefers-reduced-motion: reduce)').matches;
      if (!isStill) app.playback.seek(0, true);
    });
  }

  /** Whether the lab has been changed since it showed the chosen step. */
  get hasUnkeptChanges(): boolean {
    return this.differsFrom(this.openDeck.step);
  }

  /** Stores the lab's state in the chosen step. */
  keepChanges(): void {
    this.openDeck.editStep(this.app.store.state);
    // The lab then no longer counts this state as unsaved work.
    this.show('step');
  }

  /** With no steps, the lab stays as it is. */
  show(change: Change): void {
    const { store, showError } = this.app;
    const { step, stepIndex } = this.openDeck;
    if (step && !isExperiment(step.experiment)) {
      showError(`The experiment of step ${stepIndex + 1} is damaged.`);
      return;
    }
    const { experiment, view } = step && this.lecture.presenting ? stateInClass(step) : (step ?? store.state);
    store.replace(structuredClone({ experiment, view }), change);
  }

  private differsFrom(step: Slide | undefined): boolean {
    if (!step) return false;
    const { state } = this.app.store;
    return (
      !sameContent(state, { experiment: step.experiment, view: step.view }) && !sameContent(state, stateInClass(step))
    );
  }
}
