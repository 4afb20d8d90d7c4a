// The script of a published page's worker. Its first message is a compressed program, which takes all the later ones.

/** Go's runtime is put before this script at publication. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** A message to oneself comes round at once, where a timer would be held back for milliseconds. */
const turns = new MessageChannel();
const waiting: (() => void)[] = [];
turns.port1.onmessage = () => waiting.shift()?.();

function atNextTurn(action: () => void): void {
  waiting.push(action);
  turns.port2.postMessage(null);
}

/** Resolves, to a reason for the user, only if the program ends. */
async function run(program: Blob): Promise<string> {
  if (!globalThis.WebAssembly) return 'WebAssembly is turned off in this browser';
  const code = program.stream().pipeThrough(new DecompressionStream('gzip'));
  const response = new Response(code, { headers: { 'Content-Type': 'application/wasm' } });
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(response, go.importObject);
  await go.run(instance);
  return 'it ran out of memory, or could not load the course; reload the page';
}

Object.assign(globalThis, { atNextTurn });
self.onmessage = async ({ data }: MessageEvent<Blob>) => {
  const reason = await run(data).catch(String);
  postMessage({ kind: 'stopped', path: reason });
};

export {};
