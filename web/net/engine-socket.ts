import { sameJson } from '../state/json.ts';
import { Signal } from '../ui/signal.ts';
import type { EngineFailure } from './engine.ts';
import { drawingEngine, drawingEngineChanged, loadEngines } from './engines.ts';
import { decode } from './message.ts';
import type { Frame, Request, ShowRequest } from './protocol.gen.ts';
import { publication } from './publication.ts';
import { download } from './site-files.ts';
import type { Incoming, PageSocket, Status } from './socket.ts';

/** Takes the place of the websocket on a published page. It is open from the start, and keeps requests for the engine. */
export class EngineSocket implements PageSocket {
  readonly status: Status = 'open';
  readonly changed = new Signal<Status>();
  readonly messages = new Signal<Incoming>();
  readonly overflowed = new Signal();

  /** The newest request of each type that the engine has not been sent, in the order in which they came. */
  private readonly unsent = new Map<string, Request>();
  private lastShown = 0;
  private hasEngineAnswered = false;
  /** The id of the last request that was answered with the opening frame, or 0. */
  private openingId = 0;

  constructor() {
    this.listenToEngine();
    drawingEngineChanged.listen(() => {
      this.listenToEngine();
      this.connect();
    });
    void loadEngines();
    // Nobody is listening yet.
    queueMicrotask(() => this.connect());
  }

  send(request: Request): boolean {
    if (request.type !== 'show' && request.type !== 'transport') return false;
    if (request.type === 'show') {
      this.lastShown = request.id ?? 0;
      void this.offerOpeningFrame(request);
    }
    this.unsent.delete(request.type);
    this.unsent.set(request.type, request);
    void this.sendWhenStarted();
    return true;
  }

  /** Has the page say again what it wants, as it does to a new socket. */
  connect(): void {
    this.changed.emit('open');
  }

  probe(): void {}

  private listenToEngine(): void {
    const engine = drawingEngine();
    engine.socketMessages.listen((data) => {
      const message = decode(data);
      this.hasEngineAnswered = true;
      // Frames for that request, or for an earlier one, would replace the finished picture with an unfinished one.
      if (message.type !== 'frame' || message.id > this.openingId) this.messages.emit(message);
    });
    engine.failed.listen((failure) => this.report(failure));
  }

  private async sendWhenStarted(): Promise<void> {
    const engine = drawingEngine();
    try {
      await engine.start();
    } catch {
      // The engine's signal has reported it.
      return;
    }
    for (const request of this.unsent.values()) engine.send(request);
    this.unsent.clear();
  }

  /** Answers with the frame that was drawn at publication, if that is the one asked for and it comes first. */
  private async offerOpeningFrame({ id = 0, experiment, view, question }: ShowRequest): Promise<void> {
    if (this.hasEngineAnswered || question || !sameJson({ experiment, view }, publication?.opening)) return;
    const file = await download('opening').catch(() => undefined);
    const data = await file?.arrayBuffer();
    if (!data || this.hasEngineAnswered) return;
    this.openingId = id;
    this.messages.emit({ ...(decode(data) as Frame), id });
  }

  private report({ message }: EngineFailure): void {
    this.messages.emit({ type: 'error', id: this.lastShown, error: `The engine has stopped: ${message}.`, path: '' });
  }
}
