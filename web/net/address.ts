import { publication } from './publication.ts';

/** Returns this many random bytes in hexadecimal. */
export function randomName(bytes: number): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** A proxy hashes this to send all of a page's requests, or a whole room's, to one replica of the server. */
let route = randomName(3);

/** Sends this page's later requests to the replica that holds a room. */
export function routeTo(roomCode: string): void {
  route = roomCode;
}

/** Resolves a path against the lab's root. That is the parent of static/, where every script is served from. */
export function addressOf(path: string): URL {
  // On a published site, that folder has another name.
  const address = new URL(path.startsWith('static/') ? path.slice('static/'.length) : `../${path}`, import.meta.url);
  if (path === 'ws' || path.startsWith('api/')) address.searchParams.set('route', route);
  return address;
}

/** Is `addressOf` for a page, whose path may have a query or a fragment. On a published site, each page is a folder. */
export function addressOfPage(path: string): URL {
  const address = addressOf(path);
  if (publication && !address.pathname.endsWith('/')) address.pathname += '/';
  return address;
}
