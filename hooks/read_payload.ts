import { fstatSync } from "node:fs";
import { SoulError } from "../lib/base/errors.ts";
import { parseObject } from "../lib/base/json.ts";
import { MAX_PAYLOAD_BYTES } from "../lib/base/limits.ts";
import { CHUNK_BYTES, stdinChunks } from "../lib/base/stdio.ts";

const CLOSING_BRACE = 0x7d;

function parse(chunks: readonly Uint8Array[]): unknown {
  return parseObject(new TextDecoder().decode(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
}

/** The JSON object on standard input. It waits for as long as the host does, but not for a terminal. */
export async function readPayload(): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of fstatSync(0).isCharacterDevice() ? [] : stdinChunks(MAX_PAYLOAD_BYTES)) {
    chunks.push(chunk);
    // A host may leave the pipe open, so try to parse after each short read that ends in a brace.
    const object = chunk.length < CHUNK_BYTES && chunk.subarray(-3).includes(CLOSING_BRACE) && parse(chunks);
    if (object) return object;
  }
  const object = parse(chunks);
  if (!object) throw new SoulError("input", "--host needs the host's JSON payload on standard input");
  return object;
}
