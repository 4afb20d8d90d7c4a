// The presenter's page: the lab, with a deck editor beside it and a bar to present from.

import { backupControl } from '../backup/control.ts';
import { App } from '../lab/app.ts';
import { FileCopies } from '../library/file-copies.ts';
import { openLibrary } from '../library/open-library.ts';
import { renameThisTab } from '../library/saved-room.ts';
import { routeTo } from '../net/address.ts';
import { syncAddressBar } from '../state/address-bar.ts';
import { LessonProgress } from '../state/lesson-progress.ts';
import { AnswerList } from '../teach/answer-list.ts';
import { clearFailure } from '../teach/attempt.ts';
import { DeckPicker } from '../teach/deck-picker.ts';
import { DeckRecordings } from '../teach/deck-recordings.ts';
import { Invitation } from '../teach/invitation.ts';
import { LabChanges } from '../teach/lab-changes.ts';
import { Launcher } from '../teach/launcher.ts';
import { Lecture } from '../teach/lecture.ts';
import { OpenDeck } from '../teach/open-deck.ts';
import { PollDisplay } from '../teach/poll-display.ts';
import { Presenter } from '../teach/presenter.ts';
import { PresenterBar } from '../teach/presenter-bar.ts';
import { PresenterKey } from '../teach/presenter-key.ts';
import { StepAdder } from '../teach/step-adder.ts';
import { StepDisplay } from '../teach/step-display.ts';
import { StepEditor } from '../teach/step-editor.ts';
import { StepList } from '../teach/step-list.ts';
import { byId } from '../ui/dom.ts';
import { ignoreStrayDoubleClicks } from '../ui/double-click.ts';

// A reload goes straight on with this tab's room. A page that is opened afresh may be for the next class, so it asks.
const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
if (navigation?.type === 'navigate') renameThisTab();

// What the browser keeps.
const library = openLibrary();
const fileCopies = new FileCopies();
const openDeck = new OpenDeck(library);
const lecture = new Lecture(library, openDeck);

// The first socket must reach the server that has the room.
const room = lecture.room ?? lecture.unendedRoom;
if (room) routeTo(room.ticket.code);
const app = new App();
ignoreStrayDoubleClicks();

// Presenting.
const stepDisplay = new StepDisplay(app, openDeck, lecture);
const presenter = new Presenter(app, openDeck, lecture);
const invitation = new Invitation(lecture, presenter);
const presenterBar = new PresenterBar({ app, library, openDeck, lecture, presenter, invitation });
const pollDisplay = new PollDisplay(app, lecture, presenter);

// The deck's column.
const deckPicker = new DeckPicker({ library, fileCopies, openDeck, lecture });
const answerList = new AnswerList(library, openDeck, lecture);
const stepEditor = new StepEditor({ app, openDeck, lecture, stepDisplay });
const stepList = new StepList(openDeck, stepEditor.element);
const stepAdder = new StepAdder(app, openDeck);
const labChanges = new LabChanges({ openDeck, stepDisplay, stepAdder });
const presenterKey = new PresenterKey();
const launcher = new Launcher({ openDeck, lecture, presenter, invitation, labChanges, presenterKey });
new DeckRecordings(openDeck);
byId('backup').append(backupControl(new LessonProgress(), library, fileCopies));
openDeck.stepChosen.listen(clearFailure);
openDeck.stepChosen.listen(() => stepList.scrollToChosen());
// The notice of an unended room is at the top of the column, and must not be scrolled away.
if (!lecture.unendedRoom) stepList.scrollToChosen();
stepAdder.added.listen(() => stepList.focusCaption());
presenterKey.unlocked.listen(({ decks, lessons }) => {
  deckPicker.offerReadyDecks(decks);
  for (const { title, steps } of lessons) stepAdder.offer(title, steps);
});

const deckColumn = {
  update(): void {
    if (lecture.presenting) return;
    for (const part of [launcher, deckPicker, answerList, stepList]) part.update();
  },
};
app.parts.unshift(stepEditor, deckColumn, presenterBar, pollDisplay, invitation);
library.changed.listen(() => app.repaint());
syncAddressBar(app.store, {
  showError: app.showError,
  onNoLink: () => stepDisplay.show('amend'),
  // Going back would put another step's run, or a question's answer, before the class.
  ignoresBack: () => lecture.presenting,
});
// A reload puts the step back from the address. Showing it as the step tells the lab that it is not unsaved work.
if (openDeck.step && !lecture.presenting && !stepDisplay.hasUnkeptChanges) stepDisplay.show('step');
app.show();
