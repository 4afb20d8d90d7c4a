// Runs the engine in a worker. worker/messages.go is the other end, and explains each kind of message.

import { Signal } from '../ui/signal.ts';
import { addressOf } from './address.ts';
import { LoadingNotice } from './loading-notice.ts';
import type { Program } from './program.ts';
import { download } from './site-files.ts';

type Question = 'file' | 'recruit' | 'help';

interface EngineMessage {
  /** The worker's script sends `stopped`, with the reason as its path, if the program ends or cannot start. */
  kind: 'ready' | 'socket' | 'call' | 'part' | 'end' | 'abort' | 'reply' | 'unable' | 'stopped' | Question;
  id: number;
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
  status?: number;
  headers?: Record<string, string>;
}

/** The engine could not be started, or stopped before it had answered. The message is a clause. */
export class EngineFailure extends Error {}

/** Other workers, which take parts of an engine's long jobs. */
export interface EngineHelpers {
  recruit(): Promise<number>;
  call(path: string, options: RequestInit): Promise<Blob>;
}

/** A call that has not had the end of its answer. */
interface OpenCall {
  body: ReadableStreamDefaultController<Uint8Array>;
  /** Only the first use of either of these counts. */
  respond(init: ResponseInit): void;
  reject(reason: unknown): void;
}

/** One worker. It starts when it is first needed, and again after it has stopped. */
export class Engine {
  /** Comes with what a server would have sent on the socket. */
  readonly socketMessages = new Signal<ArrayBuffer>();
  /** Comes when a request needs the whole program. */
  readonly unable = new Signal();
  readonly failed = new Signal<EngineFailure>();

  private readonly program: Program;
  private readonly helpers: EngineHelpers | undefined;
  private worker: Worker | undefined;
  private started: Promise<void> | undefined;
  private abandonStart: ((failure: EngineFailure) => void) | undefined;
  private readonly calls = new Map<number, OpenCall>();
  private lastCall = 0;
  /** The questions from the worker that have had no reply. */
  private readonly questions = new Map<number, AbortController>();

  /** An engine that has no helpers is one itself, and shows no notice while it starts. */
  constructor(program: Program, helpers?: EngineHelpers) {
    this.program = program;
    this.helpers = helpers;
  }

  /** Resolves when the engine can be sent requests. */
  start(): Promise<void> {
    this.started ??= this.load();
    return this.started;
  }

  /** Ends the worker, and every call that it has not answered. */
  stop(failure: EngineFailure): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.started = undefined;
    this.abandonStart?.(failure);
    for (const id of this.calls.keys()) this.failCall(id, failure);
    for (const question of this.questions.values()) question.abort();
  }

  /** Sends a request that a server would have had on the socket. The engine must have started. */
  send(request: { type: string; id?: number }): void {
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    this.post({ kind: 'socket', id: request.id, path: request.type, bytes });
  }

  /** Does what `fetch` does for a POST request to a server. */
  async call(path: string, { body, signal }: RequestInit): Promise<Response> {
    const bytes = new Uint8Array(await new Response(body).arrayBuffer());
    await this.start();
    signal?.throwIfAborted();
    const id = ++this.lastCall;
    signal?.addEventListener('abort', () => {
      this.post({ kind: 'abort', id });
      this.failCall(id, signal.reason);
    });
    return new Promise((resolve, reject) => {
      let response: Response | undefined;
      const respond = (init: ResponseInit): void => {
        response ??= new Response(stream, init);
        resolve(response);
      };
      const stream = new ReadableStream<Uint8Array>({
        start: (controller) => void this.calls.set(id, { body: controller, respond, reject }),
      });
      this.post({ kind: 'call', id, path, bytes });
    });
  }

  private async load(): Promise<void> {
    const notice = this.helpers && new LoadingNotice();
    try {
      // The worker's script loads while the program does.
      const worker = new Worker(addressOf('static/engine.js'), { type: 'module' });
      this.worker = worker;
      await new Promise<void>((resolve, reject) => {
        this.abandonStart = reject;
        worker.addEventListener('error', () => this.fail('its script could not be loaded; reload the page'));
        worker.addEventListener('message', ({ data }: MessageEvent<EngineMessage>) => {
          if (data.kind === 'ready') resolve();
          else if (worker === this.worker) this.receive(data);
        });
        const fetching = notice ? this.program.fetchWith(notice) : this.program.fetch();
        fetching.then(
          (file) => worker.postMessage(file),
          (error: Error) => this.fail(error.message),
        );
      });
      notice?.remove();
    } catch (error) {
      notice?.showFailure((error as Error).message);
      throw error;
    }
  }

  private fail(reason: string): void {
    const failure = new EngineFailure(reason);
    this.stop(failure);
    this.failed.emit(failure);
  }

  private post({ kind, id = 0, path = '', bytes = new Uint8Array() }: Partial<EngineMessage>): void {
    this.worker?.postMessage({ kind, id, path, bytes }, [bytes.buffer]);
  }

  private receive(message: EngineMessage): void {
    const { kind, id, path, bytes } = message;
    if (kind === 'socket') this.socketMessages.emit(bytes.buffer);
    else if (kind === 'part' || kind === 'end') this.receivePart(message);
    else if (kind === 'abort') this.questions.get(id)?.abort();
    else if (kind === 'unable') this.unable.emit();
    else if (kind === 'stopped') this.fail(path);
    else void this.reply(message);
  }

  private receivePart({ kind, id, bytes, status, headers }: EngineMessage): void {
    const call = this.calls.get(id);
    if (!call) return;
    call.respond({ status, headers });
    call.body.enqueue(bytes);
    if (kind !== 'end') return;
    call.body.close();
    this.calls.delete(id);
  }

  private failCall(id: number, reason: unknown): void {
    const call = this.calls.get(id);
    this.calls.delete(id);
    call?.reject(reason);
    call?.body.error(reason);
  }

  private async reply(question: EngineMessage): Promise<void> {
    const { worker } = this;
    const { id } = question;
    const aborter = new AbortController();
    this.questions.set(id, aborter);
    let reply: Partial<EngineMessage>;
    try {
      const answer = await this.answer(question, aborter.signal);
      reply = { bytes: new Uint8Array(await answer.arrayBuffer()) };
    } catch (error) {
      reply = { path: (error as Error).message || 'it failed' };
    }
    if (worker !== this.worker) return;
    this.questions.delete(id);
    this.post({ kind: 'reply', id, ...reply });
  }

  private async answer({ kind, path, bytes }: EngineMessage, signal: AbortSignal): Promise<Blob> {
    if (kind === 'file') return download(path);
    if (!this.helpers) throw new Error('a helper has no helpers');
    if (kind === 'help') return this.helpers.call(path, { body: bytes, signal });
    return new Blob([Uint8Array.of(await this.helpers.recruit())]);
  }
}
