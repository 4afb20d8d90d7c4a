import type { Chart, Failure, Frame, Mark, Plot, Step } from './protocol.gen.ts';

/** A mark with its arrays attached. Those that it does not use are empty. */
export interface Figure extends Mark {
  x: Float32Array;
  y: Float32Array;
  z: Float32Array;
  n: Float32Array;
}

export type Message = Frame | Step | Failure;

/** Reads a length, that many bytes of JSON, and the floats into which its marks point. */
export function decode(buffer: ArrayBuffer): Message {
  const length = new DataView(buffer).getUint32(0, true);
  const message = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length))) as Message;
  const floats = new Float32Array(buffer, 4 + length);
  const plots: Plot[] = message.type === 'error' ? [] : message.plots;
  for (const chart of plots.flatMap((plot) => plot.charts ?? [])) {
    chart.marks = (chart.marks ?? []).map((mark): Figure => {
      const array = (i: number) => floats.subarray(mark.data[i] ?? 0, (mark.data[i] ?? 0) + (mark.data[i + 1] ?? 0));
      return { ...mark, x: array(0), y: array(2), z: array(4), n: array(6) };
    });
  }
  return message;
}

export function figures(chart: Chart | undefined): Figure[] {
  return (chart?.marks ?? []) as Figure[];
}

/** Entry i, or NaN past the end. */
export function at(values: ArrayLike<number>, i: number): number {
  return values[i] ?? Number.NaN;
}
