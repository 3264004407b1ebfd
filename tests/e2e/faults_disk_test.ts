import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { startAgent } from "../support/agent.ts";
import {
  assertHooksWork,
  assertReadsWork,
  assertRefused,
  callTool,
  DISK_FULL,
  furnished,
  run,
  runHook,
  runStop,
} from "../support/faults.ts";
import { sandbox } from "../support/sandbox.ts";
import { outcomes } from "../support/session_start.ts";

const FULL = { setup: DISK_FULL };
const drafts = (box) => readdirSync(box.root, { recursive: true }).filter((name) => name.endsWith(".tmp"));

Deno.test("on a full disk hooks and reads work, each fault names its file, and no draft is left", async () => {
  using box = furnished();
  await runHook(box, "session-start", { host: "codex" });
  await assertHooksWork(box, FULL);
  await assertReadsWork(box, FULL);
  const { stderr } = await runHook(box, "session-start", FULL);
  for (const fault of stderr.split("; ")) assert.match(fault, /\.run\/\S+: was not written: .*EFBIG/);
  assert.deepEqual(drafts(box), []);

  assert.equal((await runHook(box, "session-start")).stderr, "");
  assert.deepEqual(outcomes(box), ["surfaced", "surfaced"]);
  assert.equal((await box.json(["audit", "verify"])).ok, true);
  assert.equal(box.git("status", "--short"), "");
});

Deno.test("on a full disk each write is refused by name, and changes nothing", async () => {
  using box = furnished({
    ".soul/notes.md": "# Notes\n\nKept.\n",
    ".claude/settings.json": "{}\n",
    ".run/.gitignore": "*\n",
  });
  const event = (await run(box, ["audit", "payload", "SOUL.md"])).stdout;
  for (
    const [args, file] of [
      [["journal", "--title", "Datum", "Lowest tide."], /-datum-\w+\.md: was not written/],
      [["write", "notes.md", "--replace", "Other."], /notes\.md: was not written/],
      [["write", "notes.md", "--append", "More."], /notes\.md: was not written/],
      [["install", "claude"], /settings\.json: was not written/],
      [["audit", "emit", "soul.surface", event], /soul-events\.jsonl: was not written/],
    ]
  ) assertRefused(await run(box, args, FULL), file);
  assert.equal((await callTool(box, "journal", { title: "Datum", text: "Lowest tide." }, FULL)).isError, true);
  assert.deepEqual([box.git("status", "--short"), drafts(box)], ["", []]);
});

Deno.test("init on a full disk leaves no empty file, and can be run again", async () => {
  using box = sandbox();
  assertRefused(await run(box, ["init", "--yes"], FULL), /^soul: [\w.]+: was not written/);
  assert.equal(box.git("status", "--short"), "");
  assert.equal((await run(box, ["init", "--yes"])).code, 0);
  assert.equal((await run(box, ["validate"])).code, 0);
});

Deno.test("a nudge that a full disk held back comes at the next stop", async () => {
  using box = furnished();
  const agent = startAgent(box, "claude").turn(({ write }) => write("src/a.ts"));
  assert.equal((await runStop(box, agent, FULL)).stdout, "");
  assert.match((await runStop(box, agent)).stdout, /src\/a\.ts/);
  assert.equal(box.git("status", "--short"), " M src/a.ts\n");
});

Deno.test("an entry that the disk cut short is set aside, and its event is kept", async () => {
  using box = furnished();
  const hook = (setup) => run(box, ["hook", "session-start"], { setup });
  await hook();
  await hook();
  // Room for the event by itself, and for only the start of another line in the log.
  const limit = box.read(".run/soul-events.jsonl").length + 10;
  await hook(`trap '' XFSZ; /usr/bin/prlimit --pid $$ --fsize=${limit}`);
  assert.match((await hook()).stderr, /torn last line/);
  const { ok, entries } = await box.json(["audit", "verify"]);
  assert.deepEqual({ ok, entries }, { ok: true, entries: 4 });
});
