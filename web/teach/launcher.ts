import { withoutSeconds } from '../library/saved-lecture.ts';
import { post } from '../net/http.ts';
import type { Ticket } from '../net/protocol.gen.ts';
import { publication } from '../net/publication.ts';
import { formatCode } from '../room/code.ts';
import { byId, setText } from '../ui/dom.ts';
import { attempt } from './attempt.ts';
import { checkDeck } from './deck-file.ts';
import type { Invitation } from './invitation.ts';
import type { LabChanges } from './lab-changes.ts';
import type { Lecture } from './lecture.ts';
import { onClick } from './on-click.ts';
import type { OpenDeck } from './open-deck.ts';
import type { Presenter } from './presenter.ts';
import type { PresenterKey } from './presenter-key.ts';

interface Parts {
  openDeck: OpenDeck;
  lecture: Lecture;
  presenter: Presenter;
  invitation: Invitation;
  labChanges: LabChanges;
  presenterKey: PresenterKey;
}

/** The buttons that start a lecture or a rehearsal, or go on with one. A published site has no rooms. */
export class Launcher {
  private readonly parts: Parts;
  private starting = false;

  constructor(parts: Parts) {
    this.parts = parts;
    const { lecture } = parts;
    onClick('present', () => this.start(() => (lecture.room || publication ? lecture.present() : this.openRoom())));
    onClick('rehearse', () => this.start(() => lecture.present()));
    onClick('resume', () => lecture.resume());
  }

  update(): void {
    const { room, unendedRoom } = this.parts.lecture;
    setText(byId('present'), this.presentLabel());
    byId('rehearse').hidden = room !== undefined || publication !== undefined;
    byId('unended').hidden = !unendedRoom;
    if (!unendedRoom) return;
    const { ticket, started, stepIndex } = unendedRoom;
    const name = `Room ${formatCode(ticket.code)}, from ${withoutSeconds(started)},`;
    setText(byId('unended-text'), `${name} has not been ended. Another tab may be presenting in it.`);
    setText(byId('resume'), `Go on with that class from step ${stepIndex + 1}`);
  }

  private presentLabel(): string {
    const { lecture, openDeck } = this.parts;
    if (publication) return 'Present';
    if (lecture.unendedRoom) return 'Present to a new class';
    if (!lecture.room) return 'Present to a class';
    return openDeck.steps.length > 0 ? `Go on from step ${openDeck.stepIndex + 1}` : 'Go on presenting';
  }

  private async start(present: () => void | Promise<void>): Promise<void> {
    const { openDeck, labChanges } = this.parts;
    // A double click must not open two rooms.
    if (this.starting) return;
    this.starting = true;
    await attempt('The lecture could not start', async () => {
      if (!(await labChanges.askWhetherToKeep())) return;
      await checkDeck(openDeck.deck);
      await present();
    });
    this.starting = false;
  }

  private async openRoom(): Promise<void> {
    const { presenter, invitation, presenterKey } = this.parts;
    const response = await post('tickets', { key: presenterKey.require() });
    presenter.openRoom((await response.json()) as Ticket);
    invitation.open();
  }
}
