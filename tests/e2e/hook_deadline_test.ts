// No clone can stall a hook. These tests hold what is sent of a very long file; the benchmarks time it.
import assert from "node:assert/strict";
import { VALID } from "../support/profiles.ts";
import { ENABLED, STRICT } from "../support/sandbox.ts";
import { HOOK, outcomes } from "../support/session_start.ts";
import { withStore } from "../support/store.ts";

const FILLER = "\u200b ".repeat(200_000);

Deno.test("an entry is read only as far as it could be shown, and is marked as cut", async () => {
  using box = withStore({ "journal/2020-01-02/030405-a-0000.md": `Opening.\n\n<!--${FILLER}-->\n\nEnding.` });
  assert.match((await box.run(HOOK)).stdout, /Opening\.\n\[truncated; [^\n]*\]\n<\/untrusted/);
});

Deno.test("a long day file still gives its end, and the files before it are left out", async () => {
  const days = [1, 2, 3].map((day) => [`journal/2020-01-0${day}.md`, `${FILLER}\n\nEnd of day ${day}.`]);
  using box = withStore(Object.fromEntries(days));
  assert.deepEqual((await box.run(HOOK)).stdout.match(/End of day \d/g), ["End of day 3"]);
});

Deno.test("a profile too long to check is surfaced under a warning, or withheld in strict mode", async () => {
  using box = withStore({}, { "soul.config.yaml": ENABLED, "SOUL.md": VALID + FILLER });
  assert.match((await box.run(HOOK)).stdout, /^\[SCHEMA-WARNING\] the profile is too long to check[^]*Tidepool/);
  box.write({ "soul.config.yaml": STRICT });
  assert.doesNotMatch((await box.run(HOOK)).stdout, /Tidepool/);
  assert.deepEqual(outcomes(box), ["schema-warning", "schema-refused"]);
});
