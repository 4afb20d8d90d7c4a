import { byId, setText } from '../dom.ts';
import { withSubscripts } from '../format.ts';
import type { Figure } from '../protocol.gen.ts';
import { scroller } from '../scroller.ts';
import { Bench } from './bench.ts';
import { Trial } from './challenge.ts';
import { within } from './elements.ts';
import { Prediction } from './prediction.ts';
import { preparePrinting } from './print.ts';
import { Progress } from './progress.ts';
import { Switchboard } from './switchboard.ts';
import { showProgress } from './tally.ts';

const lesson = document.body.dataset.name ?? '';
const figures = (JSON.parse(byId('figures').textContent ?? '') as Figure[] | null) ?? [];
const progress = new Progress();

function makeBenches(): Bench[] {
  const board = new Switchboard();
  const benches = figures.map((figure) => {
    const bench = new Bench(byId(`figure-${figure.name}`), figure, lesson, board);
    const entry = progress.entry(lesson, figure.name);
    within(bench.element, '.caption').replaceChildren(...withSubscripts(figure.caption));
    if (figure.question) new Prediction(bench, figure.question, entry);
    if (figure.challenge) new Trial(bench, figure.challenge, entry);
    return bench;
  });
  board.connection.online.listen((online) => {
    setText(byId('connection'), online ? '' : 'Reconnecting to the lab…');
    if (online) for (const bench of benches) bench.retry();
  });
  return benches;
}

showProgress(progress);
for (const formula of document.querySelectorAll('.prose p > math[display="block"]:first-of-type'))
  scroller(formula.parentElement as Element);
preparePrinting(figures.length > 0 ? makeBenches() : []);
document.querySelector('#again')?.addEventListener('click', () => {
  if (!confirm('Forget your guesses and challenges in this lesson?')) return;
  progress.reset(lesson);
  location.reload();
});
