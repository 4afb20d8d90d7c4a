const LONGEST_TAKE_SECONDS = 60;
/** That of the lab's own speech and room, so that a take can stand in for the one or go through the other. */
const RATE = 16000;

/** Says why the microphone cannot be used, or is empty. */
export function microphoneBar(): string {
  if (!isSecureContext)
    return 'Browsers allow the microphone only over HTTPS or on localhost, and this page is neither.';
  return navigator.mediaDevices ? '' : 'This browser does not offer a microphone here.';
}

function wavOf(chunks: Float32Array[], rate: number): Blob {
  const bytes = 4 * chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const words = (...values: number[]) => new Uint32Array(values);
  const oneChannelOfFloats = new Uint16Array([3, 1]);
  const format = [words(16), oneChannelOfFloats, words(rate, 4 * rate), new Uint16Array([4, 32])];
  return new Blob(['RIFF', words(36 + bytes), 'WAVEfmt ', ...format, 'data', words(bytes), ...chunks] as BlobPart[]);
}

/** Records until the signal is aborted, or for the longest take. It reports the seconds so far. */
export async function record(stop: AbortSignal, progress: (seconds: number) => void): Promise<File> {
  // The browser's own adaptive filters would get there first.
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  const context = new AudioContext();
  // MediaRecorder would compress the sound, and a worklet needs a script of its own.
  const tap = context.createScriptProcessor(4096, 1, 1);
  const chunks: Float32Array[] = [];
  progress(0);
  context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
  await new Promise<void>((done) => {
    tap.onaudioprocess = ({ inputBuffer }) => {
      chunks.push(inputBuffer.getChannelData(0).slice());
      const seconds = chunks.length * inputBuffer.duration;
      progress(seconds);
      if (seconds >= LONGEST_TAKE_SECONDS) done();
    };
    stop.addEventListener('abort', () => done());
    if (stop.aborted) done();
  });
  tap.onaudioprocess = null;
  for (const track of stream.getTracks()) track.stop();
  await context.close();
  if (chunks.length === 0) throw new Error('it was stopped before any sound came');
  // Decoding resamples, with a proper low-pass filter.
  const heard = await wavOf(chunks, context.sampleRate).arrayBuffer();
  const take = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(heard);
  return new File([wavOf([take.getChannelData(0)], RATE)], `microphone ${new Date().toLocaleTimeString()}.wav`);
}
