import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { ConflictError, writeAtomically } from "../../lib/write/atomic.ts";
import { sandbox } from "../support/sandbox.ts";

const CONFLICTS = {
  "create a file that has appeared since": { content: "Ours.\n" },
  "replace a file that has changed since": { before: Buffer.from("Old.\n"), content: "Ours.\n" },
  "remove a file that has changed since": { before: Buffer.from("Old.\n"), content: null },
};
for (const [action, write] of Object.entries(CONFLICTS)) {
  Deno.test(`writeAtomically() refuses to ${action}`, () => {
    using box = sandbox({ "note.md": "Theirs.\n" }, { git: false });
    assert.throws(() => writeAtomically({ path: box.path("note.md"), shown: "note.md", ...write }), ConflictError);
    assert.deepEqual([box.read("note.md"), readdirSync(box.root)], ["Theirs.\n", ["note.md"]]);
  });
}
