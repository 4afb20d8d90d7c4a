/** Resolves a path against the lab's root. Every bundle lies in its static/, whatever the page or the prefix. */
export function addressOf(path: string): URL {
  return new URL(`../${path}`, import.meta.url);
}
