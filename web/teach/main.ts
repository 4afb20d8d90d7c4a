import { routeTo } from '../address.ts';
import { App } from '../app.ts';
import { byId, setText } from '../dom.ts';
import { followAddress } from '../link.ts';
import { DeckEditor } from './deck-editor.ts';
import { Decks } from './decks.ts';
import { Invitation } from './invitation.ts';
import { Launcher } from './launcher.ts';
import { Lectern } from './lectern.ts';
import { Lecture, storedLecture } from './lecture.ts';
import { Presenter } from './presenter.ts';
import { Results } from './results.ts';

const code = storedLecture.read()?.ticket?.code;
if (code) routeTo(code);

const report = (text: string) => setText(byId('teach-fault'), text);
const app = new App();
const decks = new Decks(report);
const lecture = new Lecture(decks, report);
const presenter = new Presenter(app, lecture);
const invitation = new Invitation(lecture, presenter);
const editor = new DeckEditor(app, decks, lecture, report);
app.parts.unshift(
  editor,
  new Launcher({ lecture, decks, editor, invitation }, report),
  new Lectern(app, lecture, presenter, invitation),
  new Results(app, lecture, presenter),
  invitation,
);
for (const signal of [decks.changed, lecture.changed]) signal.listen(() => app.repaint());
// Going back would put another step's run, or a veiled one, before the class.
followAddress(
  app.store,
  app.complain,
  () => presenter.showStep('amend'),
  () => lecture.progress.presenting,
);
app.show();
