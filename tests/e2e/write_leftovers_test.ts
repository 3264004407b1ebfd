// What a write does with the files that it finds in the state folder.
import assert from "node:assert/strict";
import { readdirSync, utimesSync } from "node:fs";
import { withStore } from "../support/store.ts";

const JOURNAL = ["journal", "--title", "T", "Text."];

Deno.test("a write removes an abandoned temporary file, but not one that another process may be using", async () => {
  using box = withStore();
  for (const [name, ageSeconds] of [[".abandoned.soul.tmp", 120], [".recent.soul.tmp", 5]]) {
    const [path, seconds] = [box.path(`.run/soul-drafts/${name}`), Date.now() / 1000 - ageSeconds];
    box.write({ [path]: "" });
    utimesSync(path, seconds, seconds);
  }
  assert.equal((await box.json(JOURNAL)).outcome, "written");
  assert.deepEqual(readdirSync(box.path(".run/soul-drafts")), [".recent.soul.tmp"]);
});

Deno.test("a lock file that came with content is emptied, and does not block a write", async () => {
  using box = withStore({}, { ".run/soul-store.lock": "This is not a database.\n".repeat(100) });
  assert.equal((await box.json(JOURNAL)).outcome, "written");
  assert.equal(box.read(".run/soul-store.lock"), "");
});
