// The engines that stand in for a server on a published page. The small one draws the frames, and the whole one
// answers everything else, so that an export or a search never slows a slider.

import { Signal } from '../ui/signal.ts';
import { Engine, EngineFailure } from './engine.ts';
import { Helpers } from './helpers.ts';
import { Program } from './program.ts';
import { publication } from './publication.ts';
import { download, keepForOffline } from './site-files.ts';

const smallProgram = new Program('sliders');
const wholeProgram = new Program('whole');
const helpers = new Helpers(smallProgram);
const small = new Engine(smallProgram, helpers);
const whole = new Engine(wholeProgram, helpers);

let drawing = small;

/** Comes when the whole engine takes over the frames. It does so for good, once an experiment needs a recording. */
export const drawingEngineChanged = new Signal();

small.unable.listen(() => {
  drawing = whole;
  small.stop(new EngineFailure('the whole engine has taken over'));
  drawingEngineChanged.emit();
});

export function drawingEngine(): Engine {
  return drawing;
}

/** Loads what the sliders need, and only then the rest of the site, which would otherwise share the network with it. */
export async function loadEngines(): Promise<void> {
  // A failure is reported to whoever needs the engine.
  await small.start().catch(() => undefined);
  await Promise.allSettled([wholeProgram.fetch(), download('course')]);
  keepForOffline();
}

/** Does what `fetch` does for a POST request to a server. */
export async function callEngine(path: string, options: RequestInit): Promise<Response> {
  if (publication?.files[path]) {
    const prepared = await download(path).catch(() => undefined);
    if (prepared) return new Response(prepared);
  }
  const engine = path === 'api/frame' ? drawing : whole;
  try {
    return await engine.call(path, options);
  } catch (error) {
    if (engine === small && drawing === whole) return whole.call(path, options);
    throw error;
  }
}
