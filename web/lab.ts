import type { Ghosts } from './ghosts.ts';
import type { Playback } from './playback.ts';
import type { Frame } from './protocol.gen.ts';
import type { Store } from './store.ts';

/** What the parts of the page share. */
export interface Lab {
  readonly store: Store;
  readonly playback: Playback;
  readonly ghosts: Ghosts;
  /** The last picture, which may be a little behind the state, and the state's generation then. */
  frame: Frame | undefined;
  frameGeneration: number;
  /** What is wrong, if anything, and the path of the field at fault. */
  problem: { text: string; path: string } | undefined;
  complain(text: string, path?: string): void;
}

/** A part of the page. It is updated once for each painted frame in which anything changed. */
export interface Part {
  update(): void;
}
