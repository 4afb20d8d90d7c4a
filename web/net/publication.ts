// A published site has no server. Each of its pages is told so, and where the site's files are.

import type { SceneRequest } from './protocol.gen.ts';

/** publish/publish.go declares the same fields. */
interface Publication {
  /** The engine's programs, the course, and the answers that were worked out at publication, each by its name. */
  files: Record<string, { address: string; bytes: number }>;
  /** What the file called `opening` is a frame of. */
  opening?: SceneRequest;
}

const text = globalThis.document?.getElementById('publication')?.textContent;

/** Is undefined on a page that a server has sent. */
export const publication = text ? (JSON.parse(text) as Publication) : undefined;
