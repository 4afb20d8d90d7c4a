import { Equation } from '../controls/equation.ts';
import { Filters } from '../controls/filters.ts';
import { setUpHeaderMenu } from '../controls/header-menu.ts';
import { setUpPageLinks } from '../controls/page-links.ts';
import { PresetChooser } from '../controls/preset-chooser.ts';
import { Projector } from '../controls/projector.ts';
import { Readouts } from '../controls/readouts.ts';
import { Share } from '../controls/share.ts';
import { Sliders } from '../controls/sliders.ts';
import { Transport } from '../controls/transport.ts';
import { UndoControls } from '../controls/undo-controls.ts';
import { Verdict } from '../controls/verdict.ts';
import { WeightButtons } from '../controls/weight-buttons.ts';
import { FileOpener } from '../data/file-opener.ts';
import { Checker } from '../export/checker.ts';
import { Exports } from '../export/exports.ts';
import { Connection, type PictureStatus, type Reply, type Staging } from '../net/connection.ts';
import type { Failure, Frame } from '../net/protocol.gen.ts';
import type { Status } from '../net/socket.ts';
import { reportWaits } from '../net/waiting.ts';
import { Panels } from '../plot/panels.ts';
import { RulePanel } from '../rule/panel.ts';
import { Setup } from '../setup/setup.ts';
import { Listener } from '../sound/listener.ts';
import { accessTo } from '../state/access.ts';
import { dropFromView } from '../state/edits.ts';
import {
  type Fault,
  isFrameMisleading,
  type Lab,
  type Overlay,
  type Part,
  type PlotGesture,
  setupOf,
} from '../state/lab.ts';
import { PinnedCurves } from '../state/pinned-curves.ts';
import { Playback } from '../state/playback.ts';
import { openingState } from '../state/presets.ts';
import { RULE_AT_FAULT } from '../state/rules.ts';
import { Store } from '../state/store.ts';
import { assign, byId, setText } from '../ui/dom.ts';
import { ReadingPace } from './pace.ts';

const WITHOUT_SOCKET = 'The sliders work, but playback, sound and rooms do not.';
const SOCKET_MESSAGES: Partial<Record<Status, string>> = {
  lost: 'Reconnecting to the lab…',
  blocked: `This network blocks websockets. ${WITHOUT_SOCKET}`,
  full: `The server has all the connections that it allows. ${WITHOUT_SOCKET}`,
};
const STALE_REASONS: Partial<Record<PictureStatus, string>> = {
  refused: 'These settings cannot be run',
  offline: 'The server cannot be reached',
};

/**
 * The whole lab page. A control changes the store; the app asks the connection for a picture of the new state; and
 * when a frame arrives, it updates every part. A follower's page and a presenter's page add parts of their own.
 */
export class App implements Lab {
  readonly store: Store = new Store(openingState());
  readonly connection: Connection = new Connection();
  readonly playback: Playback = new Playback(this.store, this.connection, this);
  readonly pinnedCurves: PinnedCurves = new PinnedCurves(this.store);
  readonly projector: Projector;
  /** They are updated in this order. */
  readonly parts: Part[];
  frame: Frame | undefined;
  frameGeneration = 0;
  overlay: Overlay | undefined;
  /** Locks every control, for a locked room or a question. */
  locked = false;
  /** A presenter's page replaces this, to hide a question's results and to relay pictures to the room. */
  staging = (): Staging => ({});

  private readonly panels = new Panels(this);
  private readonly pace = new ReadingPace(() => this.repaint());
  /** Why the engine refused the experiment. It stays until the engine sends a picture. */
  private engineFault: Fault | undefined;
  private isWaitingItsTurn = false;
  /** Any other error. It stays until the user changes something. */
  private pageFault: Fault | undefined;
  private frameSetup: string | undefined;
  private pictureFinished = false;
  private repaintScheduled = false;

  constructor() {
    const exports = new Exports(this);
    this.projector = new Projector(this);
    this.parts = [
      new PresetChooser(this),
      new UndoControls(this, () => this.projector.listening()),
      new RulePanel(this),
      new Setup(this),
      new Sliders(this),
      new Filters(this),
      new Transport(this),
      new WeightButtons(this),
      new Equation(this),
      new Verdict(this),
      new Readouts(this),
      this.panels,
      new Listener(this, byId('listen')),
      new FileOpener(this),
      exports,
      new Checker(this),
    ];
    new Share(this, exports.saveButton({}, 'Save the experiment file'));
    setUpHeaderMenu();
    setUpPageLinks(this.store);
    this.listenToState();
    this.listenToConnection();
  }

  get fault(): Fault | undefined {
    // During an outage, the engine's last refusal was of some earlier state.
    const isOffline = this.connection.pictureStatus === 'offline';
    return this.pageFault ?? (isOffline ? undefined : this.engineFault);
  }

  get stale(): string | undefined {
    const { pictureStatus } = this.connection;
    // Each keystroke asks for a new picture, and the plots stay out of date until one comes.
    if (pictureStatus !== 'offline' && this.engineFault?.rule) return RULE_AT_FAULT;
    if (pictureStatus === 'computing' && this.isWaitingItsTurn) return 'The server is busy';
    return STALE_REASONS[pictureStatus];
  }

  get frameIsOfOtherSetup(): boolean {
    return this.frameSetup !== setupOf(this.store.state.experiment, this.store.generation);
  }

  get socketRefused(): boolean {
    const { status } = this.connection.socket;
    return status === 'blocked' || status === 'full';
  }

  get gestures(): PlotGesture[] | undefined {
    if (this.locked) return [];
    // Every gesture but panning and zooming sets something that is in the setup, and so is locked with it.
    if (accessTo(this, 'more').locked) return ['move'];
    // What is dragged or picked on the plots of another setup would not fit this one.
    return isFrameMisleading(this) ? ['events'] : undefined;
  }

  readonly showError = (text: string, path = ''): void => {
    this.pageFault = { text, path };
    this.repaint();
  };

  /** Asks for the picture of the present state. */
  show(): void {
    this.connection.show(this.store.state, this.store.generation, this.staging());
    this.repaint();
  }

  /** Updates the page before the browser next paints. */
  repaint(): void {
    if (this.repaintScheduled) return;
    this.repaintScheduled = true;
    requestAnimationFrame(() => {
      this.repaintScheduled = false;
      this.update();
    });
  }

  private update(): void {
    // In playback the timeline and the equation's numbers are as much the picture as the plots are.
    const isDragging = this.store.inGesture && this.playback.step === undefined;
    const isWhole = !isDragging || this.pace.takeTurn();
    if (isWhole) for (const part of this.parts) part.update();
    else this.panels.follow();
    assign(byId('panels'), { 'aria-busy': String(!this.pictureFinished || !isWhole) });
  }

  private listenToState(): void {
    const repaint = (): void => this.repaint();
    this.store.changed.listen(() => {
      this.pageFault = undefined;
      this.show();
    });
    this.store.gestureEnded.listen(repaint);
    this.playback.changed.listen(repaint);
    this.pinnedCurves.loaded.listen(repaint);
  }

  private listenToConnection(): void {
    const { connection } = this;
    connection.frames.listen((answer) => this.receiveFrame(answer));
    connection.failures.listen((failure) => this.receiveFailure(failure));
    connection.finishedChanged.listen((finished) => {
      this.pictureFinished = finished;
      if (!finished) assign(byId('panels'), { 'aria-busy': 'true' });
      this.repaint();
    });
    connection.pictureStatusChanged.listen(() => this.repaint());
    // An error from during an outage is no longer true when the server is back.
    connection.reachable.listen((isBack) => {
      if (isBack) this.pageFault = undefined;
      this.repaint();
    });
    reportWaits(connection.socket, (text) => {
      this.isWaitingItsTurn = text !== '';
      setText(byId('connection'), text);
      this.repaint();
    });
    connection.socket.changed.listen((status) => {
      this.isWaitingItsTurn = false;
      setText(byId('connection'), SOCKET_MESSAGES[status] ?? '');
      this.repaint();
    });
  }

  private receiveFrame({ message, generation, experiment = this.store.state.experiment }: Reply<Frame>): void {
    this.frame = message;
    this.frameGeneration = generation;
    this.frameSetup = setupOf(experiment, generation);
    this.engineFault = undefined;
    this.repaint();
  }

  private receiveFailure({ error, path, missing, rule }: Failure): void {
    if (path.split('.')[0] === 'view') {
      this.store.amend((state) => dropFromView(state, path));
      this.showError(`Part of the link was left out. ${error}`);
    } else if (path === 'playback') {
      this.playback.seek(undefined);
      this.showError(error);
    } else {
      this.engineFault = { text: error, path, missing, rule };
      this.repaint();
    }
  }
}
