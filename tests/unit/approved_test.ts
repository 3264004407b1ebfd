import assert from "node:assert/strict";
import { readHead } from "../../lib/git/head.ts";
import { folderStamp } from "../../lib/state/files.ts";
import { settleInterrupted } from "../../lib/write/approved.ts";
import { withStore } from "../support/store.ts";

Deno.test("settleInterrupted() finishes an approved change only if it was recorded in this checkout", () => {
  for (const isOurs of [true, false]) {
    using box = withStore({ "first.md": "Done.\n" }, { ".run/.gitignore": "" });
    box.commit();
    const runtime = { cwd: box.root, env: box.env, nowMs: Date.now };
    const { branch, commit } = readHead(box.root, runtime);
    const record = {
      stamp: folderStamp(isOurs ? box.path(".run") : box.outside),
      store: { folder: ".soul", shown: ".soul", root: "." },
      changes: [{ name: "first.md", before: null, text: "Done.\n" }, {
        name: "second.md",
        before: null,
        text: "Due.\n",
      }],
      head: `${branch} ${commit}`,
      fileStamps: ["", ""],
    };
    box.write({ ".run/soul-applying.json": JSON.stringify(record) });
    settleInterrupted(box.root, runtime);
    assert.deepEqual([box.exists(".soul/second.md"), box.exists(".run/soul-applying.json")], [isOurs, false]);
  }
});
