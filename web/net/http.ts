// Single requests: to the server over HTTP, or to a published page's engine.
// Each error's message is a clause, for the caller to put in a sentence.

import { loadRecording } from '../state/recording-db.ts';
import { addressOf, randomName } from './address.ts';
import { callEngine } from './engines.ts';
import type { EndpointRequests, ErrorResponse, Fault, ServerInfo } from './protocol.gen.ts';
import { publication } from './publication.ts';
import { checkServer, untilReachable } from './reachability.ts';

const MEGABYTE = 2 ** 20;
export const LARGEST_FILE = 50 * MEGABYTE;
/** One experiment may need this many recordings uploaded again, one after another. */
export const MOST_RESTORED = 6;

/** The server files this page's recordings under this secret. No link contains it. */
export const uploadsSecret = randomName(16);

/** The server has refused a request, and says why. */
export class Refusal extends Error {
  /** The message as a whole sentence. */
  readonly sentence: string;
  /** The field at fault, or '' if there is none. */
  readonly path: string;
  /** The id of a recording that the request needs, and that neither the server nor this browser has. */
  readonly missing: string | undefined;
  /** Where the fault is, if it is in the text of a typed rule. */
  readonly rule: Fault | undefined;

  constructor({ error, sentence, path, missing, rule }: ErrorResponse) {
    // `error` would start with the path, which means nothing to someone who uses the controls.
    super(path ? sentence.slice(0, -1) : error);
    this.sentence = sentence;
    this.path = path ?? '';
    this.missing = missing;
    this.rule = rule;
  }
}

/** The server cannot read a table until it is told the table's decimal mark. */
export class AmbiguousDecimalMark extends Refusal {}

/** The server is down, or the network is. Use `onceBack` to take the message away again. */
export class Unreachable extends Error {
  constructor() {
    super('the server cannot be reached');
  }
}

/** If an error, or its cause, is `Unreachable`, calls the action when the server is back. Otherwise it does nothing. */
export function onceBack(error: unknown, action: () => void): void {
  if (error instanceof Unreachable) void untilReachable().then(action);
  else if (error instanceof Error) onceBack(error.cause, action);
}

/** Posts to one of the endpoints under api/. Aborting the signal ends the server's job too. */
export function post<Name extends keyof EndpointRequests>(
  endpoint: Name,
  request: EndpointRequests[Name],
  signal?: AbortSignal,
): Promise<Response> {
  return postTo(`api/${endpoint}`, request, signal);
}

/** Is `post` for an answer that comes a line at a time. Each line goes to `onLine` as soon as it has arrived. */
export async function postForLines<Name extends keyof EndpointRequests>(
  endpoint: Name,
  request: EndpointRequests[Name],
  signal: AbortSignal,
  onLine: LineReceiver,
): Promise<void> {
  await send(`api/${endpoint}`, JSON.stringify(request), signal, onLine);
}

type LineReceiver = (line: string) => void;

/** Passes a body on unchanged, and gives each of its whole lines to a receiver. */
function watchLines(onLine: LineReceiver): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  let unfinished = '';
  return new TransformStream({
    transform(chunk, controller): void {
      const lines = (unfinished + decoder.decode(chunk, { stream: true })).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) onLine(line);
      controller.enqueue(chunk);
    },
  });
}

/** Posts JSON to a path under the lab's root. */
export function postTo(path: string, content: unknown, signal?: AbortSignal): Promise<Response> {
  return send(path, JSON.stringify(content), signal);
}

/** Posts any body to a path under the lab's root. If the server has lost a recording, it is uploaded again first. */
export async function send(
  path: string,
  body: BodyInit,
  signal?: AbortSignal,
  onLine?: LineReceiver,
): Promise<Response> {
  const options: RequestInit = { method: 'POST', body, signal, headers: { 'Adaptlab-Desk': uploadsSecret } };
  for (let restored = 0; ; restored++) {
    try {
      return await request(path, options, onLine);
    } catch (error) {
      const missing = error instanceof Refusal ? error.missing : undefined;
      if (!missing || restored === MOST_RESTORED || !(await restore(missing))) throw error;
    }
  }
}

export async function fetchServerInfo(): Promise<ServerInfo> {
  if (publication) return { needsKey: false, publicURL: '', loopback: false };
  const response = await request('api/server', { cache: 'no-store' });
  return (await response.json()) as ServerInfo;
}

/** Sends a file to the server, and resolves to its id. */
export async function upload(file: Blob, decimal: string): Promise<string> {
  if (file.size > LARGEST_FILE) {
    throw new Error(`it is larger than ${LARGEST_FILE / MEGABYTE} MB; cut it, or use adaptlab run --data`);
  }
  const response = await send(`api/recordings?decimal=${decimal}`, file);
  const { id } = (await response.json()) as { id: string };
  return id;
}

/** Several requests may miss one recording at the same time, and they share one upload of it. */
const restoring = new Map<string, Promise<boolean>>();

/** Uploads a recording that the server has lost, and resolves to whether this browser had it. */
export function restore(id: string): Promise<boolean> {
  const pending = restoring.get(id) ?? uploadStored(id).finally(() => restoring.delete(id));
  restoring.set(id, pending);
  return pending;
}

async function uploadStored(id: string): Promise<boolean> {
  const stored = await loadRecording(id);
  return stored !== undefined && (await upload(stored.file, stored.decimal)) === id;
}

/** Resolves to a successful response whose body has all arrived, so reading it cannot fail for want of a network. */
async function request(path: string, options: RequestInit, onLine?: LineReceiver): Promise<Response> {
  let response: Response;
  try {
    const arriving = await (publication ? callEngine(path, options) : fetch(addressOf(path), options));
    const watched = onLine && arriving.ok ? new Response(arriving.body?.pipeThrough(watchLines(onLine))) : arriving;
    response = new Response(await watched.blob(), arriving);
  } catch (error) {
    options.signal?.throwIfAborted();
    if (publication) throw new Error(`the engine has stopped: ${(error as Error).message}`);
    // Each browser has its own words for this, such as "Failed to fetch", and none says why.
    throw await unlessUnreachable('the connection to the server broke off; try again');
  }
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => undefined)) as Partial<ErrorResponse> | undefined;
  if (typeof refusal?.error !== 'string') {
    // The answer is a proxy's, and the server behind it may be down.
    throw await unlessUnreachable(`the request was refused on its way to the server, with status ${response.status}`);
  }
  const Kind = refusal.ambiguous === 'decimal' ? AmbiguousDecimalMark : Refusal;
  throw new Kind(refusal as ErrorResponse);
}

async function unlessUnreachable(message: string): Promise<Error> {
  return (await checkServer()) ? new Error(message) : new Unreachable();
}
