import { readSync } from "node:fs";

const LF = 0x0a;
const FORWARD_CHUNK_BYTES = 256 * 1024;
const BACKWARD_CHUNK_BYTES = 2048;

export interface FileLine {
  /** Without the line feed, and empty for a line over the limit. Reading forward, the next line overwrites it. */
  readonly bytes: Buffer;
  readonly start: number;
  readonly length: number;
  /** False for a last line with no line feed after it. */
  readonly complete: boolean;
}

/** The lines between two offsets of an open file, read through one buffer that grows only to fit a line. */
export function* readLines(descriptor: number, from: number, to: number, maxLineBytes = Infinity): Generator<FileLine> {
  let buffer = Buffer.allocUnsafe(Math.max(0, Math.min(FORWARD_CHUNK_BYTES, to - from)));
  // `held` bytes of the line at `start` are at the front of the buffer. Those of an overlong line are let go.
  let [start, held, position] = [from, 0, from];
  const lineOf = (bytes: Buffer, end: number, complete: boolean): FileLine => (
    { bytes: end - start > maxLineBytes ? bytes.subarray(0, 0) : bytes, start, length: end - start, complete }
  );
  while (position < to) {
    if (position - start > maxLineBytes) held = 0;
    if (held === buffer.length) {
      buffer = Buffer.concat([buffer], Math.min(4 * held, maxLineBytes + 1, held + to - position));
    }
    const count = readSync(descriptor, buffer, held, Math.min(buffer.length - held, to - position), position);
    if (count === 0) break;
    const chunk = buffer.subarray(0, held + count);
    const base = position - held;
    let cursor = 0;
    for (let end = chunk.indexOf(LF, held); end !== -1; end = chunk.indexOf(LF, cursor)) {
      yield lineOf(chunk.subarray(cursor, end), base + end, true);
      cursor = end + 1;
      start = base + cursor;
    }
    held = chunk.length - cursor;
    buffer.copyWithin(0, cursor, chunk.length);
    position += count;
  }
  if (position > start) yield lineOf(buffer.subarray(0, held), position, false);
}

/** The lines of an open file, last first. Reading the last few costs the same in a file of any size. */
export function* readLinesBackward(descriptor: number, size: number): Generator<FileLine> {
  let end = size;
  for (let length = BACKWARD_CHUNK_BYTES; end > 0; length *= 2) {
    const from = Math.max(0, end - length);
    // The first line of a window may have begun before it.
    const whole = Array.from(readLines(descriptor, from, end), (line) => ({ ...line, bytes: Buffer.from(line.bytes) }))
      .slice(from === 0 ? 0 : 1);
    end = from === 0 ? 0 : whole[0]?.start ?? end;
    yield* whole.reverse();
  }
}
