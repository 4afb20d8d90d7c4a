import { Signal } from '../ui/signal.ts';
import { addressOf } from './address.ts';
import { decode, type Message } from './message.ts';
import type { FollowerStatus, Pong, PresenterStatus, Relay, Request, Waiting } from './protocol.gen.ts';
import { checkServer, reachable, untilReachable, withJitter } from './reachability.ts';
import { isPacked, unpack } from './unpack.ts';

/** The wait before a new socket. It doubles while sockets keep failing, and is longer still if they are refused. */
const RETRY_MS = { first: 100, longest: 1500, refused: 6000 };
/** A socket that owes an answer is replaced after this long. The time doubles while that keeps happening. */
const SILENCE_MS = { first: 1500, longest: 24000 };
/** A handshake that is given less time than this may fail only because the network is slow. */
const FAIR_HANDSHAKE_MS = 6000;
/** Websockets are called blocked once this many in a row have failed, each between two answers over HTTP. */
const FAILURES_IF_BLOCKED = 2;

/** Codes for closing a socket. After any but a goodbye, the server keeps this page's recordings for the next one. */
const CLOSE = { goodbye: 1000, tooLarge: 1009, tryLater: 1013, backSoon: 4000 };

export type Incoming = Message | FollowerStatus | PresenterStatus | Relay | Pong | Waiting;

/**
 * - `opening`: the page's first socket is on its way.
 * - `lost`: there is no socket, and the page is trying to get one.
 * - `blocked`: the server answers over HTTP, but no socket gets through.
 * - `full`: the server has all the sockets that it allows.
 */
export type Status = 'opening' | 'open' | 'lost' | 'blocked' | 'full';

/** How a page streams its requests and their answers: to a server through a Socket, or to its own engine. */
export type PageSocket = Pick<Socket, keyof Socket>;

/** The page's websocket. It reconnects by itself, and notices when it has died in silence, as it does in a sleeping phone. */
export class Socket {
  status: Status = 'opening';
  /** Also comes with `open` for each new socket, even if the status was `open` already. */
  readonly changed = new Signal<Status>();
  readonly messages = new Signal<Incoming>();
  /** The server has closed the socket because a message was too large. */
  readonly overflowed = new Signal();

  private socket: WebSocket | undefined;
  /** Is aborted when its socket is dropped, which also ends any attempt to reconnect that is under way. */
  private attempt = new AbortController();
  private retryMs = RETRY_MS.first;
  private silenceMs = SILENCE_MS.first;
  /** Runs while the server owes an answer. */
  private silenceTimer: number | undefined;
  private failedHandshakes = 0;
  /** Unpacking takes time, and this chain keeps messages in order. */
  private inbox = Promise.resolve();

  constructor() {
    this.connect();
    reachable.listen((isUp) => {
      if (!isUp) this.serverWentDown();
    });
    document.addEventListener('visibilitychange', () => {
      if (!document.hidden) this.probe();
    });
    addEventListener('online', () => this.probe());
    // A page that is kept for the Back button would keep its socket, and so its recordings on the server.
    addEventListener('pagehide', () => this.drop(CLOSE.goodbye));
    addEventListener('pageshow', ({ persisted }) => {
      if (persisted) this.connect();
    });
  }

  /** Returns whether there was a socket to send on. */
  send(request: Request): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(request));
    return true;
  }

  /** Checks that the socket is still alive. */
  probe(): void {
    if (this.silenceTimer !== undefined) return;
    if (this.send({ type: 'ping' })) this.expectAnswer();
  }

  /** Starts a new socket, which may reach another replica. */
  connect(): void {
    this.drop(CLOSE.backSoon);
    const address = addressOf('ws');
    address.protocol = address.protocol.replace('http', 'ws');
    const socket = new WebSocket(address);
    const { signal } = this.attempt;
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('open', () => this.opened(), { signal });
    socket.addEventListener('message', ({ data }) => this.receive(data as ArrayBuffer, signal), { signal });
    socket.addEventListener('close', ({ code }) => this.closed(code), { signal });
    this.socket = socket;
    this.expectAnswer();
  }

  private drop(code: number): void {
    this.stopExpecting();
    this.attempt.abort();
    this.attempt = new AbortController();
    this.socket?.close(code);
    this.socket = undefined;
  }

  private expectAnswer(): void {
    this.silenceTimer = setTimeout(() => {
      const hadFairChance = this.silenceMs >= FAIR_HANDSHAKE_MS;
      this.silenceMs = Math.min(SILENCE_MS.longest, 2 * this.silenceMs);
      void this.lost(hadFairChance);
    }, this.silenceMs);
  }

  private stopExpecting(): void {
    clearTimeout(this.silenceTimer);
    this.silenceTimer = undefined;
  }

  private opened(): void {
    this.stopExpecting();
    this.failedHandshakes = 0;
    this.status = 'open';
    this.changed.emit('open');
  }

  private receive(data: ArrayBuffer, dropped: AbortSignal): void {
    this.stopExpecting();
    this.retryMs = RETRY_MS.first;
    this.silenceMs = Math.max(SILENCE_MS.first, 0.9 * this.silenceMs);
    this.send({ type: 'ack' });
    this.inbox = this.inbox
      .then(async () => {
        const message = isPacked(data) ? await unpack(data) : decode(data);
        if (!dropped.aborted) this.messages.emit(message);
      })
      .catch(reportError);
  }

  private closed(code: number): void {
    if (code === CLOSE.tooLarge) this.overflowed.emit();
    if (code === CLOSE.tryLater) {
      this.drop(CLOSE.backSoon);
      this.setStatus('full');
      this.reconnectLater();
    } else {
      void this.lost(true);
    }
  }

  /** Handles a socket that has ended, or never opened. `hadFairChance` is false if it may only have been slow. */
  private async lost(hadFairChance: boolean): Promise<void> {
    const wasOpen = this.status === 'open';
    this.drop(CLOSE.backSoon);
    const { signal } = this.attempt;
    if (this.status !== 'blocked') this.setStatus('lost');
    if (!wasOpen && hadFairChance) {
      const serverIsUp = await checkServer();
      if (signal.aborted) return;
      if (serverIsUp) this.failedHandshakes++;
      if (this.failedHandshakes >= FAILURES_IF_BLOCKED) this.setStatus('blocked');
    }
    this.reconnectLater();
  }

  private serverWentDown(): void {
    this.failedHandshakes = 0;
    if (this.status === 'open') this.probe();
    else this.setStatus('lost');
  }

  /**
   * Opens a socket only once the server has answered over HTTP. After each failed handshake Firefox delays
   * the next for longer, up to a minute, so handshakes that fail during an outage would prolong it.
   */
  private reconnectLater(): void {
    const { signal } = this.attempt;
    const isRefused = this.status === 'blocked' || this.status === 'full';
    const waitMs = isRefused ? RETRY_MS.refused : this.retryMs;
    this.retryMs = Math.min(RETRY_MS.longest, 2 * this.retryMs);
    setTimeout(async () => {
      await untilReachable();
      if (!signal.aborted) this.connect();
    }, withJitter(waitMs));
  }

  private setStatus(status: Status): void {
    if (status === this.status) return;
    this.status = status;
    this.changed.emit(status);
  }
}
