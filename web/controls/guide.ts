import { addressOfPage } from '../net/address.ts';
import type { Connection } from '../net/connection.ts';
import { withFormulae } from '../net/formulae.ts';
import { isRestricted } from '../state/access.ts';
import { findPosition, followPosition, type GuidePosition } from '../state/guide-position.ts';
import { type Guides, loadGuides } from '../state/guides.ts';
import type { Lab, Part } from '../state/lab.ts';
import { isSameProblem } from '../state/presets.ts';
import type { State } from '../state/store.ts';
import { assign, button, byId, html, rebuild, setText } from '../ui/dom.ts';
import type { Projector } from './projector.ts';

interface GuidedLab extends Lab {
  readonly connection: Connection;
  readonly projector: Projector;
  repaint(): void;
}

/** Says what a preset shows, and offers a change to try. Once the student changes anything, it offers a way back. */
export class GuidePanel implements Part {
  private readonly lab: GuidedLab;
  private readonly panel = html('div', { id: 'guide', role: 'group', 'aria-label': 'Guide', hidden: true });
  private readonly words = html('p', { id: 'guide-words', 'aria-live': 'polite' });
  private readonly tryButton = button({ id: 'guide-try' }, () => this.move(1));
  private readonly backButton = button({ id: 'guide-back' }, () => this.move(this.position?.hasLeft ? 0 : -1));
  private readonly lessonLink = html('a', { id: 'guide-lesson', hidden: true }, 'Lesson');
  private guides: Guides = new Map();
  private position: GuidePosition | undefined;
  private generation = 0;
  /** The state whose finished picture is on the screen. The words wait for theirs. */
  private pictured: State | undefined;

  constructor(lab: GuidedLab) {
    this.lab = lab;
    this.panel.append(this.words, this.tryButton, this.backButton);
    this.placeLessonLink();
    byId('verdict').prepend(this.panel);
    lab.store.changed.listen(() => this.followState());
    lab.projector.changed.listen(() => this.holdHeight(false));
    lab.projector.changed.listen(() => this.placeLessonLink());
    lab.connection.reachable.listen(() => void this.load());
    void this.load();
  }

  update(): void {
    const { store, connection } = this.lab;
    const isOtherProblem = this.position?.hasLeft && !isSameProblem(this.position.preset, store.state.experiment);
    // A link that locks or hides anything is an assignment, whose answer the words might give away.
    const position = isRestricted(store.state.view) || isOtherProblem ? undefined : this.position;
    const described = position?.hasLeft ? undefined : position?.states[position.tried];
    if (connection.pictureStatus === 'current') this.pictured = described;
    else if (this.pictured !== described) this.pictured = undefined;

    this.holdHeight(position?.hasLeft === true);
    this.panel.hidden = !position;
    this.panel.classList.toggle('has-words', described !== undefined);
    this.panel.classList.toggle('waiting', this.pictured !== described);
    const slider = described && position?.guide.tries[position.tried - 1]?.slider;
    assign(byId('sliders'), { 'data-guided': slider });
    if (position) this.draw(position);
    else this.lessonLink.hidden = true;
  }

  /** A projector's strip has room only for the words and their button, but its header is nearly empty. */
  private placeLessonLink(): void {
    if (this.lab.projector.on) byId('projector').before(this.lessonLink);
    else this.panel.append(this.lessonLink);
  }

  /** Keeps the room that the words took once they have gone, so that the plots do not move as a drag starts. */
  private holdHeight(hasLeft: boolean): void {
    const verdict = byId('verdict');
    if (!hasLeft) verdict.style.removeProperty('--held-height');
    else if (this.panel.classList.contains('has-words')) {
      verdict.style.setProperty('--held-height', `${verdict.getBoundingClientRect().height}px`);
    }
  }

  private draw({ guide, tried, hasLeft }: GuidePosition): void {
    const words = hasLeft ? '' : (guide.tries[tried - 1]?.result ?? guide.about);
    const invitation = hasLeft ? '' : (guide.tries[tried]?.try ?? '');
    rebuild(this.words, words, () => withFormulae(words));
    rebuild(this.tryButton, invitation, () => withFormulae(invitation));
    this.tryButton.hidden = invitation === '';
    setText(this.backButton, hasLeft ? 'Back to the guide' : 'Undo');
    this.backButton.hidden = !hasLeft && tried === 0;
    const { lesson } = guide;
    assign(this.lessonLink, {
      hidden: !lesson,
      href: lesson && addressOfPage(lesson.address).href,
      title: lesson?.title,
      'aria-label': lesson && `Lesson: ${lesson.title}`,
    });
  }

  private async load(): Promise<void> {
    if (this.guides.size > 0) return;
    this.guides = await loadGuides();
    this.position = findPosition(this.guides, this.lab.store.state);
    this.lab.repaint();
  }

  private followState(): void {
    const { state, generation } = this.lab.store;
    if (generation !== this.generation) this.position = findPosition(this.guides, state);
    else if (this.position) this.position = followPosition(this.position, state);
    this.generation = generation;
  }

  /** Goes forward or back among the guide's states, as a step that the browser's Back button undoes. */
  private move(by: number): void {
    const wanted = this.position?.states[this.position.tried + by];
    if (!wanted) return;
    const { store, playback } = this.lab;
    store.change((state) => Object.assign(state, structuredClone(wanted)));
    if (playback.n !== wanted.view.at) playback.seek(wanted.view.at);
    this.update();
    // The button that was pressed may have gone, and the keyboard's place must not go with it.
    const pressed = by > 0 ? this.tryButton : this.backButton;
    const other = by > 0 ? this.backButton : this.tryButton;
    if (pressed.hidden) other.focus();
  }
}
