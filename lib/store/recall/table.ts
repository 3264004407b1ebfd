// The recall index as bytes: a count, sorted keys, the offsets of their rows, and the rows as JSON. A search reads the
// keys and then only the rows that it hits, so a large store costs it little more than a small one.
import type { Cue } from "./cues.ts";
import { keyOfCue } from "./keys.ts";

export interface CueRow {
  readonly cue: Cue;
  /** The documents that have it. The one with the lowest rank is given first. */
  readonly documents: readonly (readonly [name: string, rank: number])[];
}

export type ReadRange = (position: number, length: number) => Buffer;

const INT_BYTES = Int32Array.BYTES_PER_ELEMENT;

export function encodeTable(rows: readonly CueRow[]): Buffer {
  const groups = [...Map.groupBy(rows, ({ cue }) => keyOfCue(cue))].sort(([a], [b]) => a - b);
  const texts = groups.map(([, group]) => Buffer.from(JSON.stringify(group)));
  let offset = INT_BYTES * (2 * groups.length + 2);
  const offsets = [offset, ...texts.map(({ length }) => offset += length)];
  const head = Int32Array.from([groups.length, ...groups.map(([key]) => key), ...offsets]);
  return Buffer.concat([new Uint8Array(head.buffer), ...texts]);
}

/** The rows under any of `keys`. Two cues can share a key, so the caller still has to compare. */
export function searchTable(read: ReadRange, keys: readonly number[]): CueRow[] {
  const readInts = (from: number, count: number): Int32Array =>
    new Int32Array(new Uint8Array(read(INT_BYTES * from, INT_BYTES * count)).buffer);
  const [count] = readInts(0, 1);
  const sorted = readInts(1, count);
  const places = new Set<number>();
  for (const key of keys) {
    let [low, high] = [0, count];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < key) low = middle + 1;
      else high = middle;
    }
    if (sorted[low] === key) places.add(low);
  }
  return [...places].flatMap((place) => {
    const [start, end] = readInts(1 + count + place, 2);
    return JSON.parse(read(start, end - start).toString());
  });
}
