// Fetches a published site's files, and has the browser keep them for use offline.

import { addressOf } from './address.ts';
import { publication } from './publication.ts';

/** The site no longer has a file that this page names. */
export class OutOfDate extends Error {
  constructor() {
    super('the lab has been updated; reload the page');
  }
}

/** Resolves to one of the publication's files. `onProgress` is told the share of it that has arrived. */
export async function download(name: string, onProgress?: (share: number) => void): Promise<Blob> {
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
