import * as fc from "fast-check";
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { chainText, createEntry, createEvent, GENESIS } from "../../lib/audit/entry.ts";
import { prepareTail } from "../../lib/audit/tail.ts";
import { fuzz } from "../support/fuzz.ts";
import { sandbox } from "../support/sandbox.ts";

const payloads = fc.array(fc.constantFrom("", "潮🌊\n", "x".repeat(70_000), { 2: [], 10: null }), { maxLength: 5 });
const junk = fc.oneof(
  fc.constantFrom("", "\n", "[L7-DISABLED]", "\r\n", "\0\0\0", "null", '{"prev_hash":1}').map((text) =>
    Buffer.from(text)
  ),
  fc.uint8Array({ maxLength: 20 }),
);

/** `hashes[n]` is the head after `n` entries, and `ends[n]` the offset of the brace that closes the next. */
function chainOf(all) {
  const [hashes, ends] = [[GENESIS], []];
  let text = "";
  for (const payload of all) {
    const entry = createEntry(createEvent("test", payload, 0), hashes.at(-1));
    hashes.push(createHash("sha256").update(chainText(entry)).digest("hex"));
    text += `${JSON.stringify(entry)}\n`;
    ends.push(Buffer.byteLength(text) - 2);
  }
  return { hashes, ends, bytes: Buffer.from(text) };
}

Deno.test("a log that was cut anywhere and left with junk loses no byte, and hides no lost entry", async () => {
  using box = sandbox({}, { git: false });
  const log = box.path("log");
  const property = fc.asyncProperty(payloads, fc.nat(), fc.nat(), junk, (all, cut, recorded, extra) => {
    const { hashes, ends, bytes } = chainOf(all);
    const kept = cut % 2 ? bytes.subarray(0, cut % (bytes.length + 1)) : bytes.subarray(0, -(cut % 3) || undefined);
    const damaged = Buffer.concat([kept, kept.at(-1) === 0x0a ? extra : Buffer.alloc(0)]);
    const [whole, head] = [ends.filter((end) => end < kept.length).length, recorded % hashes.length];
    box.write({ log: damaged, "log.head": head > 0 ? `${hashes[head]}\n` : "" });
    rmSync(`${log}.torn`, { force: true });

    const descriptor = openSync(log, "a+");
    const { hash, notices } = prepareTail(log, descriptor);
    closeSync(descriptor);
    assert.equal(hash, hashes[Math.max(whole, head)]);
    assert.equal(notices.some((notice) => notice.includes("cut or edited")), head > whole);
    const [mended, torn] = [log, `${log}.torn`].map((path) => box.exists(path) ? readFileSync(path, "latin1") : "");
    assert.ok(mended === "" || mended.endsWith("\n"));
    assert.equal(
      mended + torn,
      damaged.toString("latin1") + (damaged.length > 0 && damaged.at(-1) !== 0x0a ? "\n" : ""),
    );
    assert.equal(notices.some((notice) => notice.includes("torn")), torn !== "");
  });
  await fuzz(property, 300);
});
