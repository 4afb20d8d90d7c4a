import { Engine, type EngineHelpers } from './engine.ts';
import type { Program } from './program.ts';

/** Each takes tens of megabytes, and the worker that they help cannot keep many more of them busy. */
const MOST_HELPERS = 3;

/** The workers among which a long job is shared. They start when the first such job comes. */
export class Helpers implements EngineHelpers {
  /** The number of requests that each has not yet answered. */
  private readonly loads = new Map<Engine, number>();
  private readonly program: Program;
  private started: Promise<number> | undefined;

  constructor(program: Program) {
    this.program = program;
  }

  /** Resolves to the number of helpers, once they are ready. */
  recruit(): Promise<number> {
    this.started ??= this.start();
    return this.started;
  }

  /** Has the helper with the least to do answer a request. */
  async call(path: string, options: RequestInit): Promise<Blob> {
    const { loads } = this;
    const [helper, load] = [...loads].reduce((least, next) => (next[1] < least[1] ? next : least));
    loads.set(helper, load + 1);
    try {
      const response = await helper.call(path, options);
      if (!response.ok) throw new Error('a helper has refused');
      return await response.blob();
    } finally {
      loads.set(helper, (loads.get(helper) ?? 1) - 1);
    }
  }

  private async start(): Promise<number> {
    const count = Math.min(MOST_HELPERS, (navigator.hardwareConcurrency || 1) - 1);
    for (let i = 0; i < count; i++) this.loads.set(new Engine(this.program), 0);
    await Promise.all([...this.loads.keys()].map((helper) => helper.start()));
    return count;
  }
}
