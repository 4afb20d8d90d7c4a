// The page of one lesson.

import { Challenge } from '../lesson/challenge.ts';
import { LessonFigure } from '../lesson/figure.ts';
import { followEdits } from '../lesson/follow-edits.ts';
import { Prediction } from '../lesson/prediction.ts';
import { setUpPrinting } from '../lesson/print.ts';
import { setUpReset, showProgress } from '../lesson/progress-display.ts';
import { SharedSocket } from '../lesson/shared-socket.ts';
import type { Task } from '../lesson/task.ts';
import type { Figure as FigureSpec } from '../net/protocol.gen.ts';
import { keepForOffline } from '../net/site-files.ts';
import { reportWaits } from '../net/waiting.ts';
import { LessonProgress } from '../state/lesson-progress.ts';
import { byId, setText } from '../ui/dom.ts';
import { ignoreStrayDoubleClicks } from '../ui/double-click.ts';
import { scroller } from '../ui/scroller.ts';
import { colourMathML } from '../ui/symbols.ts';

const lesson = document.body.dataset.name ?? '';
const specs: FigureSpec[] = JSON.parse(byId('figures').textContent ?? '') ?? [];
const progress = new LessonProgress();
const figures: LessonFigure[] = [];
const tasks: Task[] = [];

function addFigures(): void {
  const socket = new SharedSocket();
  for (const spec of specs) {
    const figure = new LessonFigure(spec, lesson, socket.connect());
    figures.push(figure);
    if (spec.question) tasks.push(new Prediction(figure, spec.question, progress));
    if (spec.challenge) tasks.push(new Challenge(figure, spec.challenge, progress));
  }
  reportWaits(socket.connection.socket, (text) => setText(byId('connection'), text));
  socket.connection.online.listen((online) => setText(byId('connection'), online ? '' : 'Reconnecting to the lab…'));
}

// A page with no figures needs no socket.
if (specs.length > 0) addFigures();
else keepForOffline();
if (tasks.length > 0) setUpReset(progress, lesson);
showProgress(progress);
colourMathML(document);
followEdits();
ignoreStrayDoubleClicks();
setUpPrinting(figures, tasks);
// A formula that is too wide scrolls sideways, and the keyboard must be able to reach it.
for (const paragraph of document.querySelectorAll('.prose p:has(> math[display="block"])')) scroller(paragraph);
