import assert from "node:assert/strict";
import process from "node:process";
import { cached } from "../../lib/state/cache.ts";
import { sandbox } from "../support/sandbox.ts";

/** Only a compiled binary uses the cache, so this has `file` stand in for the executable until the scope ends. */
function withExecutable(file) {
  const original = process.execPath;
  process.execPath = file;
  return { [Symbol.dispose]: () => process.execPath = original };
}

Deno.test("cached() does not keep a value whose input changed while it was computed", async () => {
  using box = sandbox({ "soul": "", "input.md": "old", ".run/.gitignore": "" }, { git: false });
  using _ = withExecutable(box.path("soul"));
  let computations = 0;
  const read = (nowMs, afterReading = () => {}) =>
    cached(box.root, { cwd: box.root, env: {}, nowMs }, "test", async () => {
      computations++;
      const value = box.read("input.md");
      await afterReading();
      return { value, inputs: [box.path("input.md")] };
    });
  assert.equal(await read(Date.now, () => box.write({ "input.md": "new" })), "old");
  const later = () => Date.now() + 60_000;
  assert.deepEqual([await read(later), await read(later), computations], ["new", "new", 2]);
});
