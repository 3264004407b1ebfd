import { readRange } from "./read.ts";

const LF = 0x0a;
const FORWARD_CHUNK_BYTES = 1024 * 1024;
const BACKWARD_CHUNK_BYTES = 2048;

export interface FileLine {
  /** Without the line feed. */
  readonly bytes: Buffer;
  readonly start: number;
  /** False for a last line with no line feed after it. */
  readonly complete: boolean;
}

/** The lines between two offsets of an open file, holding one chunk and one line in memory. */
export function* readLines(descriptor: number, from: number, to: number): Generator<FileLine> {
  let pieces: Buffer[] = [];
  let start = from;
  for (let position = from; position < to;) {
    const chunk = readRange(descriptor, position, Math.min(FORWARD_CHUNK_BYTES, to - position));
    if (chunk.length === 0) break;
    let cursor = 0;
    for (let end = chunk.indexOf(LF); end !== -1; end = chunk.indexOf(LF, cursor)) {
      const piece = chunk.subarray(cursor, end);
      yield { bytes: pieces.length === 0 ? piece : Buffer.concat([...pieces, piece]), start, complete: true };
      if (pieces.length > 0) pieces = [];
      cursor = end + 1;
      start = position + cursor;
    }
    if (cursor < chunk.length) pieces.push(chunk.subarray(cursor));
    position += chunk.length;
  }
  if (pieces.length > 0) yield { bytes: Buffer.concat(pieces), start, complete: false };
}

/** The lines of an open file, last first. Reading the last few costs the same in a file of any size. */
export function* readLinesBackward(descriptor: number, size: number): Generator<FileLine> {
  let end = size;
  for (let length = BACKWARD_CHUNK_BYTES; end > 0; length *= 2) {
    const from = Math.max(0, end - length);
    // The first line of a window may have begun before it.
    const whole = [...readLines(descriptor, from, end)].slice(from === 0 ? 0 : 1);
    end = from === 0 ? 0 : whole[0]?.start ?? end;
    yield* whole.reverse();
  }
}
