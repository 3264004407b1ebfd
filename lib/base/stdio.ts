// process.stdin and process.stdout load the stream classes, which costs more than the whole session start.
import { readSync, writeSync } from "node:fs";
import { causeOf, hasCode, SoulError } from "./errors.ts";
import { formatLimit } from "./limits.ts";
import { sleep } from "./runtime.ts";

export const CHUNK_BYTES = 64 * 1024;

/** It blocks, because an asynchronous read starts threads, which would cost a hook a tenth of its time. */
async function readChunk(): Promise<Uint8Array> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  while (true) {
    try {
      return buffer.subarray(0, readSync(0, buffer, 0, CHUNK_BYTES, null));
    } catch (error) {
      if (hasCode(error, "EOF")) return buffer.subarray(0, 0);
      if (!hasCode(error, "EAGAIN")) throw new SoulError("input", `standard input cannot be read: ${causeOf(error)}`);
      await sleep(1);
    }
  }
}

/** Yields standard input as it arrives. Throws once it passes `maxBytes`. */
export async function* stdinChunks(maxBytes: number): AsyncGenerator<Uint8Array> {
  let total = 0;
  for (let chunk = await readChunk(); chunk.length > 0; chunk = await readChunk()) {
    total += chunk.length;
    if (total > maxBytes) throw new SoulError("input", `standard input is over the limit of ${formatLimit(maxBytes)}`);
    yield chunk;
  }
}

export async function readStdin(maxBytes: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of stdinChunks(maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Writes all of `text` to stdout (1) or stderr (2). Returns false if the reader has gone. */
export async function print(descriptor: 1 | 2, text: string): Promise<boolean> {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written, bytes.length - written);
    } catch (error) {
      if (hasCode(error, "EPIPE")) return false;
      if (!hasCode(error, "EAGAIN")) {
        // If stderr itself fails, there is nowhere to report the error.
        if (descriptor === 2) return false;
        throw new SoulError("input", `standard output was not written: ${causeOf(error)}`);
      }
      await sleep(1);
    }
  }
  return true;
}
