/** Seconds over which a sound fades in or out, so that a switch does not click. */
const FADE = 0.012;

/** Plays one buffer at a time. It must be made in answer to a click. */
export class Speaker {
  private readonly context = new AudioContext();
  private playing: { source: AudioBufferSourceNode; volume: GainNode; zero: number } | undefined;

  /** Makes a buffer from 16-bit samples. */
  buffer(samples: Int16Array, rate: number): AudioBuffer {
    const buffer = this.context.createBuffer(1, samples.length, rate);
    const channel = buffer.getChannelData(0);
    for (let i = 0; i < samples.length; i++) channel[i] = (samples[i] ?? 0) / 32768;
    return buffer;
  }

  get current(): AudioBuffer | undefined {
    return this.playing?.source.buffer ?? undefined;
  }

  /** Seconds into the buffer, while one is playing. */
  get position(): number | undefined {
    return this.playing && this.context.currentTime - this.playing.zero;
  }

  wake(): void {
    void this.context.resume();
  }

  play(buffer: AudioBuffer, from: number): void {
    this.stop();
    const { context } = this;
    const source = new AudioBufferSourceNode(context, { buffer });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setTargetAtTime(1, context.currentTime, FADE / 3);
    source.connect(volume).connect(context.destination);
    source.start(0, from);
    this.playing = { source, volume, zero: context.currentTime - from };
  }

  stop(): void {
    const { context, playing } = this;
    playing?.volume.gain.setTargetAtTime(0, context.currentTime, FADE / 3);
    playing?.source.stop(context.currentTime + 2 * FADE);
    this.playing = undefined;
  }
}
