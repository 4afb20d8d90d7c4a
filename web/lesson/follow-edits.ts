import { addressOf } from '../net/address.ts';

const RETRY_MS = 1000;

/** Reloads a page of an instructor's course as soon as its files change. The browser keeps its place on the page. */
export function followEdits(beforeReload?: () => void): void {
  const version = document.querySelector<HTMLMetaElement>('meta[name="page-version"]')?.content;
  if (!version) return;
  // A browser has only a few connections to each server, so a tab that is out of sight gives its own up.
  let waiting = new AbortController();
  const reload = (): void => {
    beforeReload?.();
    location.reload();
  };
  const restart = (): void => {
    waiting.abort();
    waiting = new AbortController();
    if (!document.hidden) void waitForChange(version, waiting.signal, reload);
  };
  document.addEventListener('visibilitychange', restart);
  restart();
}

async function waitForChange(version: string, signal: AbortSignal, changed: () => void): Promise<void> {
  while (!signal.aborted) {
    try {
      const response = await fetch(addressOf(`api/change?version=${version}`), { signal });
      const hasChanged: unknown = await response.json();
      if (hasChanged === true) return changed();
    } catch {
      // The server is away for now, and the page says so if it matters.
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS * Math.random()));
  }
}
