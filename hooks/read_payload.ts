import { SoulError } from "../lib/base/errors.ts";
import { parseObject } from "../lib/base/json.ts";
import { MAX_PAYLOAD_BYTES } from "../lib/base/limits.ts";
import { stdinChunks } from "../lib/base/stdio.ts";

const TIMEOUT_MS = 2000;
const EAGER_CHUNKS = 4;

function parse(chunks: readonly Uint8Array[]): unknown {
  return parseObject(new TextDecoder().decode(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)));
}

async function readObject(chunks: Uint8Array[]): Promise<unknown> {
  let attempts = 0;
  for await (const chunk of stdinChunks(MAX_PAYLOAD_BYTES)) {
    chunks.push(chunk);
    // A whole object is enough: some hosts never close the pipe. A large payload is tried only a few times.
    const mayBeWhole = chunk.subarray(-3).includes(0x7d) && attempts++ < EAGER_CHUNKS;
    const object = mayBeWhole ? parse(chunks) : undefined;
    if (object) return object;
  }
  const object = parse(chunks);
  if (!object) throw new SoulError("input", "--host needs the host's JSON payload on standard input");
  return object;
}

/** The JSON object on standard input. Throws if there is none, or if it does not arrive in time. */
export function readPayload(): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const chunks: Uint8Array[] = [];
    const timer = setTimeout(() => {
      const object = parse(chunks);
      if (object) resolve(object);
      else reject(new SoulError("input", `no whole payload arrived on standard input in ${TIMEOUT_MS} ms`));
    }, TIMEOUT_MS);
    readObject(chunks).then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
