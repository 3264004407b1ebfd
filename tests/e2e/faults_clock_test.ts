// A leap of the clock is staged by moving what was written before it the other way.
import assert from "node:assert/strict";
import { readdirSync, utimesSync } from "node:fs";
import { recordWrite } from "../../lib/state/writes.ts";
import { startAgent } from "../support/agent.ts";
import { assertHooksWork, assertReadsWork, furnished, run, runHook, runStop } from "../support/faults.ts";
import { DAY_MS, LOG, redatedLog } from "../support/logs.ts";

const daysAgo = (days) => new Date(Date.now() - days * DAY_MS);

function redate(box, days) {
  for (const name of readdirSync(box.root, { recursive: true })) {
    utimesSync(box.path(name), daysAgo(days), daysAgo(days));
  }
}

for (const [direction, days] of [["forward", 400], ["back", -400]]) {
  Deno.test(`a leap of the clock ${direction} costs no context, no answer and no audit entry`, async () => {
    const segment = `${LOG}.archive/${daysAgo(days + 2).toISOString().replace(/[:.]/g, "-")}.jsonl`;
    using box = furnished({
      [LOG]: redatedLog("log-old.jsonl", days + 1),
      [segment]: redatedLog("log-old.jsonl", days + 3),
    });
    await run(box, ["lookup", "metres"]);
    redate(box, days);
    await assertHooksWork(box);
    await assertReadsWork(box);
    const { ok, entries, archived } = await box.json(["audit", "verify"]);
    assert.deepEqual([ok, entries + archived], [true, 5]);
  });
}

Deno.test("a write from before the clock was set back is not counted for a later session", async () => {
  using box = furnished({ ".gitignore": ".soul/\n" });
  recordWrite(box.root, { path: ".soul/future.md", atMs: daysAgo(-400).getTime() });
  const agent = startAgent(box, "claude").turn(({ write }) => write("src/a.ts"));
  assert.match((await runStop(box, agent)).stdout, /src\/a\.ts/);
  assert.deepEqual(await agent.facts(), { files: ["modified src/a.ts by edit"] });
});

Deno.test("an edit shows at once in a file that is dated in the future", async () => {
  using box = furnished();
  for (const word of ["warm", "cool", "mild"]) {
    box.write({ "SOUL.md": box.read("SOUL.md").replace(/(?<=Plain and )\w+/, word) });
    utimesSync(box.path("SOUL.md"), 4e9, 4e9);
    for (const source of ["startup", "clear", "compact"]) {
      assert.ok((await runHook(box, "session-start", { changes: { source } })).stdout.includes(`Plain and ${word}`));
    }
  }
});
