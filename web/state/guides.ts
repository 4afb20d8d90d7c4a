import { addressOf } from '../net/address.ts';
import type { Guide } from '../net/protocol.gen.ts';

/** What the lab says of each preset, under the preset's name. A course's own preset may have no guide. */
export type Guides = Map<string, Guide>;

let loading: Promise<Guides> | undefined;

/** Fetches the guides once. If that fails there are none, and the next call tries again. */
export function loadGuides(): Promise<Guides> {
  loading ??= fetchGuides().catch(() => {
    loading = undefined;
    return new Map();
  });
  return loading;
}

async function fetchGuides(): Promise<Guides> {
  const response = await fetch(addressOf('guides.bin'));
  const text = new Response(response.body?.pipeThrough(new DecompressionStream('gzip')));
  return new Map(Object.entries((await text.json()) as Record<string, Guide>));
}
