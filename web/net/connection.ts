import type { State } from '../state/store.ts';
import { Signal } from '../ui/signal.ts';
import { EngineSocket } from './engine-socket.ts';
import { MOST_RESTORED, post, Refusal, restore, Unreachable, uploadsSecret } from './http.ts';
import { decode } from './message.ts';
import type { Experiment, Failure, Frame, Request, ShowRequest, Step } from './protocol.gen.ts';
import { publication } from './publication.ts';
import { isReachable, reachable } from './reachability.ts';
import { type Incoming, type PageSocket, Socket, type Status } from './socket.ts';

/** A new request waits this long for the last one's first frame, so that a drag on a heavy job still shows some. */
const PATIENCE_MS = 70;

const TOO_LARGE = 'This experiment is too large for the page. Run it with adaptlab run.';

/** A message from the server, with the state that it was asked for. */
export interface Reply<T> {
  message: T;
  generation: number;
  experiment?: Experiment;
}

/** Whether a presenter's picture hides its results for a question, and whether the room sees it. */
export type Staging = Pick<ShowRequest, 'question' | 'relay'>;

/**
 * How the plots relate to the page's latest state.
 * - `current`: they are its finished picture.
 * - `computing`: its picture is on its way.
 * - `refused`: it got an error, so the plots show an earlier state.
 * - `offline`: the server is out of reach, so the plots show an earlier state.
 */
export type PictureStatus = 'current' | 'computing' | 'refused' | 'offline';

/** A picture to ask for. Two with the same key are the same picture. */
interface Picture {
  request: Omit<ShowRequest, 'type' | 'id'> & { generation: number };
  key: string;
}

/** Keeps the server drawing the page's latest state: through the socket or, while there is none, over HTTP. */
export class Connection {
  readonly socket: PageSocket = publication ? new EngineSocket() : new Socket();
  readonly frames = new Signal<Reply<Frame>>();
  readonly failures = new Signal<Failure & { generation: number }>();
  readonly steps = new Signal<Step>();
  /** Comes when a socket opens, before any picture is asked for on it. */
  readonly socketOpened = new Signal();
  /** Whether there is a socket. */
  readonly online = new Signal<boolean>();
  /** Whether the server answers at all. It may do so without a socket. */
  readonly reachable = reachable;
  /** Whether the latest state has had its last answer, which is a finished frame or a failure. */
  readonly finishedChanged = new Signal<boolean>();
  /** Comes when `pictureStatus` changes. */
  readonly pictureStatusChanged = new Signal<PictureStatus>();
  /** While a page follows a room, it asks for nothing of its own. */
  muted = false;

  private wanted: Picture | undefined;
  /** The key of the last picture that was asked for, or '' if that must be asked for again. */
  private sentKey = '';
  private lastId = 0;
  /** The pictures that may still get an answer, by the id of their request. */
  private readonly pending = new Map<number, Picture>();
  /** The last answer, unless that was an unfinished frame. */
  private finished: { key: string; status: 'current' | 'refused' } | undefined;
  /** The key of a picture whose request was too large for the socket. */
  private tooLargeKey: string | undefined;
  private announcedStatus: PictureStatus | undefined;
  private restoredCount = 0;
  private patienceTimer: number | undefined;
  private fetching = false;

  constructor() {
    this.socket.messages.listen((message) => this.receive(message));
    this.socket.changed.listen((status) => this.socketChanged(status));
    this.socket.overflowed.listen(() => this.refuseAsTooLarge());
    reachable.listen((isUp) => {
      if (isUp && !this.isFinished) this.resend();
      this.announceStatus();
    });
  }

  get pictureStatus(): PictureStatus {
    if (this.muted || !this.wanted) return 'current';
    if (this.finished?.key === this.wanted.key) return this.finished.status;
    return this.socket.status === 'open' || isReachable() ? 'computing' : 'offline';
  }

  /** Asks for the picture of a state, unless it is the one that was last asked for. */
  show({ experiment, view }: State, generation: number, staging: Staging = {}): void {
    // The instant of playback is no part of a frame.
    const request = { experiment, view: { ...view, at: undefined }, generation, ...staging };
    this.wanted = { request, key: JSON.stringify(request) };
    if (this.wanted.key !== this.sentKey && !this.muted) this.finishedChanged.emit(false);
    if (this.patienceTimer === undefined) this.sendWanted();
    this.announceStatus();
  }

  /** Repeats the last request, whose answer may now be different. */
  askAgain(): void {
    this.finished = undefined;
    this.finishedChanged.emit(false);
    this.resend();
    this.announceStatus();
  }

  /** Returns whether the request was sent. */
  send(request: Request): boolean {
    return !this.muted && this.socket.send(request);
  }

  private get isFinished(): boolean {
    return this.finished !== undefined && this.finished.key === this.wanted?.key;
  }

  private announceStatus(): void {
    if (this.pictureStatus === this.announcedStatus) return;
    this.announcedStatus = this.pictureStatus;
    this.pictureStatusChanged.emit(this.announcedStatus);
  }

  private socketChanged(status: Status): void {
    const isOpen = status === 'open';
    if (isOpen) this.socketOpened.emit();
    // A new socket needs the experiment even if its picture is here, since playback runs on it.
    if (isOpen || !this.isFinished) this.resend();
    this.online.emit(isOpen);
    this.announceStatus();
  }

  private resend(): void {
    this.sentKey = '';
    this.sendWanted();
  }

  private sendWanted(): void {
    clearTimeout(this.patienceTimer);
    this.patienceTimer = undefined;
    const { wanted } = this;
    if (!wanted || wanted.key === this.sentKey || this.muted) return;
    if (wanted.key === this.tooLargeKey) {
      this.refuseAsTooLarge();
      return;
    }
    const id = this.lastId + 1;
    if (this.socket.send({ type: 'show', desk: uploadsSecret, id, ...wanted.request })) {
      this.patienceTimer = setTimeout(() => this.sendWanted(), PATIENCE_MS);
    } else if (this.socket.status === 'opening' || this.fetching) {
      // This is called again when the socket opens, or the fetch ends.
      return;
    } else {
      void this.fetchFrame(id, wanted);
    }
    this.lastId = id;
    this.pending.set(id, wanted);
    this.sentKey = wanted.key;
  }

  private async fetchFrame(id: number, { request }: Picture): Promise<void> {
    this.fetching = true;
    let answer: Incoming | undefined;
    try {
      const response = await post('frame', { ...request, id });
      answer = decode(await response.arrayBuffer());
    } catch (error) {
      // An outage is no fault of the experiment, whose picture is asked for again when it ends.
      if (!(error instanceof Unreachable)) answer = failureOf(id, error as Error);
    }
    this.fetching = false;
    if (answer && id === this.lastId) this.receive(answer);
    this.sendWanted();
  }

  private receive(message: Incoming): void {
    if (this.muted) return;
    if (message.type === 'step') this.steps.emit(message);
    else if (message.type === 'frame' || message.type === 'error') this.receiveAnswer(message);
  }

  private receiveAnswer(message: Frame | Failure): void {
    const picture = this.pending.get(message.id);
    for (const id of this.pending.keys()) {
      if (id < message.id) this.pending.delete(id);
    }
    // The server has answered, so a request that was held back need wait no longer.
    if (message.id === this.lastId) this.sendWanted();
    if (message.type === 'frame') this.receiveFrame(message, picture);
    else if (message.missing) void this.restoreOrFail(message, message.missing, picture);
    else this.fail(message, picture);
  }

  private receiveFrame(frame: Frame, picture: Picture | undefined): void {
    const isComplete = frame.progress === 1;
    this.restoredCount = 0;
    this.finished = isComplete && picture ? { key: picture.key, status: 'current' } : undefined;
    const { generation = 0, experiment } = picture?.request ?? {};
    this.frames.emit({ message: frame, generation, experiment });
    this.finishedChanged.emit(isComplete && frame.id === this.lastId);
    this.announceStatus();
  }

  /** A recording that the server has lost is uploaded again. Only one that this browser lacks too is a failure. */
  private async restoreOrFail(failure: Failure, recordingId: string, picture: Picture | undefined): Promise<void> {
    this.restoredCount++;
    try {
      const isRestored = this.restoredCount <= MOST_RESTORED && (await restore(recordingId));
      if (isRestored) this.askAgain();
      else this.fail(failure, picture);
    } catch (error) {
      if (error instanceof Unreachable) return;
      const text = `A recording could not be sent to the server: ${(error as Error).message}.`;
      this.fail({ ...failure, error: text }, picture);
    }
  }

  private fail(failure: Failure, picture: Picture | undefined): void {
    this.restoredCount = 0;
    if (picture) this.finished = { key: picture.key, status: 'refused' };
    this.failures.emit({ ...failure, generation: picture?.request.generation ?? 0 });
    if (failure.id === this.lastId) this.finishedChanged.emit(true);
    this.announceStatus();
  }

  /** The picture is not asked for again, or it would close each new socket too. */
  private refuseAsTooLarge(): void {
    const { wanted } = this;
    this.tooLargeKey = wanted?.key;
    this.sentKey = wanted?.key ?? '';
    this.fail({ type: 'error', id: this.lastId, error: TOO_LARGE, path: '' }, wanted);
  }
}

function failureOf(id: number, error: Error): Failure {
  if (error instanceof Refusal) {
    const { sentence, path, missing, rule } = error;
    return { type: 'error', id, error: sentence, path, missing, rule };
  }
  return { type: 'error', id, error: `The plots could not be updated: ${error.message}.`, path: '' };
}
