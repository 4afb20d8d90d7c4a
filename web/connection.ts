import { addressOf } from './address.ts';
import { deskSecret, MOST_RESTORED, restore, send } from './data/desk.ts';
import { Signal } from './dom.ts';
import { decode, type Message } from './message.ts';
import type { Failure, Frame, Request, Step } from './protocol.gen.ts';
import type { State } from './store.ts';

/** A new request waits this long for the last one's first picture, so a drag on a heavy job still shows some. */
const PATIENCE_MS = 70;
const RETRY_MS = { first: 100, longest: 2000 };

/** An answer, with the generation of the state that it was asked for. */
export interface Answer<T> {
  message: T;
  generation: number;
}

/** The socket. It reconnects by itself, and then asks again for the picture that is wanted. */
export class Connection {
  readonly frames = new Signal<Answer<Frame>>();
  readonly failures = new Signal<Failure & { generation: number }>();
  readonly steps = new Signal<Step>();
  readonly online = new Signal<boolean>();
  /** Whether the picture on the page is the finished one for the latest state. */
  readonly settled = new Signal<boolean>();

  private socket: WebSocket | undefined;
  private retry = RETRY_MS.first;
  private wanted: { state: State; generation: number; key: string } | undefined;
  private sentKey = '';
  private id = 0;
  private restored = 0;
  private readonly generations = new Map<number, number>();
  private waiting: number | undefined;

  constructor() {
    this.connect();
  }

  show({ experiment, view }: State, generation: number): void {
    // These are the page's own business, and change no picture.
    const { ghosts, at, enlarged, unlinked, holdLoad, ...shown } = view;
    const state = { experiment, view: shown };
    this.wanted = { state, generation, key: JSON.stringify([generation, state]) };
    if (this.wanted.key !== this.sentKey) this.settled.emit(false);
    if (this.waiting === undefined) this.ask();
  }

  /** Repeats the last request, whose answer may now be different. */
  askAgain(): void {
    this.sentKey = '';
    this.settled.emit(false);
    this.ask();
  }

  send(request: Request): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(request));
    return true;
  }

  private ask(): void {
    clearTimeout(this.waiting);
    this.waiting = undefined;
    const { wanted } = this;
    if (!wanted || wanted.key === this.sentKey) return;
    if (!this.send({ type: 'show', id: this.id + 1, desk: deskSecret, ...wanted.state })) return;
    this.generations.set(++this.id, wanted.generation);
    this.sentKey = wanted.key;
    this.waiting = setTimeout(() => this.ask(), PATIENCE_MS);
  }

  private connect(): void {
    const address = addressOf('ws');
    address.protocol = address.protocol.replace('http', 'ws');
    const socket = new WebSocket(address);
    this.socket = socket;
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('open', () => {
      this.retry = RETRY_MS.first;
      this.sentKey = '';
      this.ask();
      this.online.emit(true);
    });
    socket.addEventListener('message', (event: MessageEvent<ArrayBuffer>) => {
      this.send({ type: 'ack' });
      this.receive(decode(event.data));
    });
    socket.addEventListener('close', (event) => {
      if (event.code === 1009) {
        const generation = this.wanted?.generation ?? 0;
        this.wanted = undefined;
        this.failures.emit({
          generation,
          type: 'error',
          id: this.id,
          path: '',
          error: 'This experiment is too large for the page. Run it with adaptlab run.',
        });
      }
      this.online.emit(false);
      // The jitter keeps a class from all coming back in the same instant.
      setTimeout(() => this.connect(), this.retry * (0.5 + Math.random() / 2));
      this.retry = Math.min(RETRY_MS.longest, 2 * this.retry);
    });
  }

  private receive(message: Message): void {
    if (message.type === 'step') {
      this.steps.emit(message);
      return;
    }
    const generation = this.generations.get(message.id) ?? 0;
    for (const id of this.generations.keys()) if (id < message.id) this.generations.delete(id);
    if (message.id === this.id) this.ask();
    if (message.type === 'error') {
      void this.fail({ ...message, generation });
      return;
    }
    this.restored = 0;
    this.frames.emit({ message, generation });
    this.settled.emit(message.id === this.id && message.progress === 1);
  }

  /** A recording that the server has lost is uploaded again, and only one that this browser lacks is a failure. */
  private async fail(failure: Failure & { generation: number }): Promise<void> {
    try {
      if (failure.missing && this.restored++ < MOST_RESTORED && (await restore(failure.missing)))
        return this.askAgain();
    } catch (error) {
      failure.error = `A recording could not be sent to the server: ${(error as Error).message}`;
    }
    this.restored = 0;
    this.failures.emit(failure);
    this.settled.emit(failure.id === this.id);
  }
}

/** Asks for something that is not part of the stream of pictures. */
export function post(endpoint: string, request: Omit<Request, 'type'>): Promise<Response> {
  return postTo(`api/${endpoint}`, request);
}

/** Sends JSON to a path under the lab's root. A refusal is thrown in the server's words. */
export function postTo(path: string, content: unknown): Promise<Response> {
  return send(path, JSON.stringify(content));
}
