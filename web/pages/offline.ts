// The service worker of a published site. It keeps one whole publication, and touches nothing that the pages store.

/** publish/offline.go puts this before the script. A permanent file's name changes whenever its content does. */
declare const contents: { version: string; permanent: string[]; changeable: string[] };

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** TypeScript cannot check pages and service workers in one project, so the little that is used is declared here. */
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** On a network that is slower than this, a page comes from the cache. */
const PATIENCE_MS = 2500;

const { scope } = self.registration;
/** Other sites may share the origin, and so the list of caches. */
const cachePrefix = `adaptlab ${scope} `;
const cacheName = cachePrefix + contents.version;

const inScope = (path: string): string => new URL(path, scope).href;
const permanent = new Set(contents.permanent.map(inScope));
const changeable = new Set(contents.changeable.map(inScope));

async function fetchOrFail(address: string): Promise<Response> {
  const response = await fetch(address);
  if (!response.ok || response.redirected) throw new Error(`${address} could not be fetched`);
  return response;
}

/** If any file cannot be had, this fails, and the last publication stays in use. */
async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  const keepPermanent = async (address: string): Promise<void> =>
    cache.put(address, (await caches.match(address)) ?? (await fetchOrFail(address)));
  // The query gets past any copy of the last publication that a cache on the way still has.
  const keepChangeable = async (address: string): Promise<void> =>
    cache.put(address, await fetchOrFail(`${address}?${contents.version}`));
  await Promise.all([...[...permanent].map(keepPermanent), ...[...changeable].map(keepChangeable)]);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

async function keptOrFetched(address: string): Promise<Response> {
  return (await caches.match(address, { cacheName })) ?? fetch(address);
}

/** Asks the host first, so that a new publication shows at the next load. */
async function fetchedOrKept(request: Request, kept: () => Promise<Response>): Promise<Response> {
  const fetching = fetch(request, { cache: 'no-cache' }).catch(() => undefined);
  const tooSlow = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fetched = await Promise.race([fetching, tooSlow]);
  return fetched && fetched.status < 500 ? fetched : kept();
}

function answer(request: Request): Promise<Response> | undefined {
  const { origin, pathname, search } = new URL(request.url);
  const address = (origin + pathname).replace(/index\.html$/, '');
  if (permanent.has(address)) return keptOrFetched(address);
  if (changeable.has(address)) return fetchedOrKept(request, () => keptOrFetched(address));
  // A host adds the slash that a page's address lacks.
  if (changeable.has(`${address}/`))
    return fetchedOrKept(request, async () => Response.redirect(`${address}/${search}`));
  return undefined;
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const response = event.request.method === 'GET' ? answer(event.request) : undefined;
  if (response) event.respondWith(response);
});

export {};
