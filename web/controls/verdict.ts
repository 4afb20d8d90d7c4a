import { accessTo } from '../state/access.ts';
import type { Lab, Part } from '../state/lab.ts';
import { Announcer } from '../ui/announcer.ts';
import { byId, rebuild, setText } from '../ui/dom.ts';
import { withSubscripts } from '../ui/format.ts';
import { scroller } from '../ui/scroller.ts';
import { drawFacts } from './facts.ts';
import { Notes } from './notes.ts';
import { RemedyButton } from './remedy.ts';

/** A projector fits this many characters in two lines. A longer sentence is set smaller there. */
const LONG_SENTENCE = 130;

/** The sentence that says what is happening, or the error in its place, with the parts around it. */
export class Verdict implements Part {
  private readonly lab: Lab;
  private readonly announcer = new Announcer();
  private readonly parts: Part[];
  private isHeightHeld = false;

  constructor(lab: Lab) {
    this.lab = lab;
    this.parts = [new RemedyButton(lab), new Notes(lab)];
    scroller(byId('finding'));
    scroller(byId('error'));
  }

  update(): void {
    this.holdHeight(this.lab.store.inGesture);
    const { frame, fault } = this.lab;
    const { hidden } = accessTo(this.lab, 'readouts');
    byId('error').hidden = !fault;
    setText(byId('error'), fault?.text ?? '');
    byId('finding').hidden = hidden || fault !== undefined;
    byId('facts').hidden = hidden;
    for (const id of ['finding', 'facts']) byId(id).classList.toggle('out-of-date', this.lab.stale !== undefined);
    for (const part of this.parts) part.update();
    if (!frame) return;

    const { verdict, progress } = frame;
    const isFinished = progress === 1;
    const sentence = isFinished ? verdict.text : `${Math.round(100 * progress)}% done. ${verdict.text}`;
    rebuild(byId('sentence'), sentence, () => withSubscripts(sentence));
    byId('finding').classList.toggle('trouble', verdict.trouble);
    byId('finding').classList.toggle('long', sentence.length > LONG_SENTENCE);
    this.announcer.say(isFinished && !fault && !hidden ? verdict.text : '');
    drawFacts(byId('facts'), frame.facts, frame.factsScope);
  }

  /** A long sentence takes the room that it needs, but it must not resize the plots during a drag. */
  private holdHeight(hold: boolean): void {
    if (hold === this.isHeightHeld) return;
    this.isHeightHeld = hold;
    const element = byId('verdict');
    element.style.height = hold ? `${element.getBoundingClientRect().height}px` : '';
  }
}
