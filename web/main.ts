import { Connection } from './connection.ts';
import { Diagram } from './controls/diagram.ts';
import { Equation } from './controls/equation.ts';
import { Filters } from './controls/filters.ts';
import { Form } from './controls/form.ts';
import { Masthead, openingState } from './controls/masthead.ts';
import { Readouts } from './controls/readouts.ts';
import { offerLink } from './controls/share.ts';
import { Sliders } from './controls/sliders.ts';
import { Transport } from './controls/transport.ts';
import { Verdict } from './controls/verdict.ts';
import { Intake } from './data/intake.ts';
import { byId, setText } from './dom.ts';
import { Exports } from './export/exports.ts';
import { Ghosts } from './ghosts.ts';
import type { Lab, Part } from './lab.ts';
import { followAddress } from './link.ts';
import { Playback } from './playback.ts';
import { Panels } from './plot/panels.ts';
import { Listener } from './sound/listener.ts';
import { Store } from './store.ts';

const store = new Store(openingState());
const connection = new Connection();
/** The page's own complaint stays until the user changes something; the engine's, until it has a picture. */
let ownComplaint = false;
const lab: Lab = {
  store,
  playback: new Playback(store, connection),
  ghosts: new Ghosts(store),
  frame: undefined,
  frameGeneration: 0,
  problem: undefined,
  complain(text, path = '') {
    lab.problem = { text, path };
    ownComplaint = true;
    repaint();
  },
};
const parts: Part[] = [Masthead, Diagram, Sliders, Filters, Form, Transport, Equation, Verdict, Readouts, Panels].map(
  (Made) => new Made(lab),
);
const exports = new Exports(lab);
parts.push(new Listener(lab, byId('listen')), exports);
new Intake(lab);
offerLink(lab, exports.saveButton({}, 'Save the experiment file'));

let scheduled = false;
let settled = false;

function repaint(): void {
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame(() => {
    scheduled = false;
    for (const part of parts) part.update();
    byId('panels').setAttribute('aria-busy', String(!settled));
  });
}

store.changed.listen(() => {
  if (ownComplaint) lab.problem = undefined;
  ownComplaint = false;
  connection.show(store.state, store.generation);
  repaint();
});
connection.frames.listen(({ message, generation }) => {
  lab.frame = message;
  lab.frameGeneration = generation;
  if (!ownComplaint) lab.problem = undefined;
});
connection.failures.listen(({ error, path }) => {
  lab.problem = { text: error, path };
  repaint();
});
connection.settled.listen((value) => {
  settled = value;
  if (!value) byId('panels').setAttribute('aria-busy', 'true');
  repaint();
});
connection.online.listen((online) => setText(byId('connection'), online ? '' : 'Reconnecting to the lab…'));
for (const signal of [store.gestureEnded, lab.playback.changed, lab.ghosts.loaded]) signal.listen(repaint);

followAddress(store, lab.complain);
connection.show(store.state, store.generation);
