// Fetches a published site's files, and has the browser keep them for use offline.

import { addressOf } from './address.ts';
import { publication } from './publication.ts';

/** The site no longer has a file that this page names. */
export class OutOfDate extends Error {
  constructor() {
    super('the lab has been updated; reload the page');
  }
}

type ProgressListener = (share: number) => void;

/** The page keeps what it has fetched, so that it goes on working if the network goes, or the site is replaced. */
const downloads = new Map<string, Promise<Blob>>();

/** Resolves to one of the publication's files. The first to ask for it is told the share that has arrived. */
export function download(name: string, onProgress?: ProgressListener): Promise<Blob> {
  const file = downloads.get(name) ?? fetchFile(name, onProgress);
  downloads.set(name, file);
  file.catch(() => downloads.delete(name));
  return file;
}

async function fetchFile(name: string, onProgress?: ProgressListener): Promise<Blob> {
  const { address = '', bytes = 0 } = publication?.files[name] ?? {};
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      received += chunk.length;
      onProgress?.(received / bytes);
      controller.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(addressOf(address));
    if (response.status === 404) throw new OutOfDate();
    const file = await new Response(response.body?.pipeThrough(counter)).blob();
    // A Wi-Fi network's sign-in page may answer in the host's place.
    if (file.size === bytes) return file;
  } catch (error) {
    if (error instanceof OutOfDate) throw error;
  }
  throw new Error('the site cannot be reached');
}

/** Starts the service worker, which fetches the whole site. Browsers have none on a plain http:// address. */
export function keepForOffline(): void {
  if (!publication) return;
  // The lab works without it, so a refusal, as in a private window, needs no message.
  navigator.serviceWorker?.register(addressOf('offline.js')).catch(() => undefined);
}
