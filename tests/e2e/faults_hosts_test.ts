import assert from "node:assert/strict";
import { startAgent } from "../support/agent.ts";
import { furnished, run, runHook, runStop } from "../support/faults.ts";
import { HOSTS } from "../support/session_start.ts";

Deno.test("hosts that share a project and a session id each get their context and nudge, and lose no write", async () => {
  using box = furnished({ ".soul/notes.md": "# Notes\n" });
  const id = crypto.randomUUID();
  const agents = HOSTS.map((host) => startAgent(box, host, { id }).turn(({ write }) => write(`src/${host}.ts`)));
  await Promise.all(agents.map(async (agent) => {
    const { host } = agent;
    const [start, identity] = await Promise.all(
      ["session-start", "identity"].map((hook) => runHook(box, hook, { host })),
    );
    assert.match(start.stdout, /Plain and calm/);
    assert.match(identity.stdout, /Keep the tide tables/);
    assert.deepEqual((await runStop(box, agent)).stdout.match(/(?<=added +)src\/\w+\.ts/g), [`src/${host}.ts`]);
    const results = await Promise.all([
      ["journal", "--title", "Same title", `Written by ${host}.`],
      ["write", "notes.md", "--append", `Noted by ${host}.`],
      ["lookup", "metres"],
    ].map((args) => run(box, args)));
    assert.deepEqual(results.map(({ code }) => code), [0, 0, 0]);
  }));
  assert.deepEqual(box.read(".soul/notes.md").match(/(?<=Noted by )\w+/g).sort(), HOSTS);
  assert.equal((await box.json(["lookup", "written"])).hits.length, HOSTS.length);
  const { ok, entries } = await box.json(["audit", "verify"]);
  assert.deepEqual({ ok, entries }, { ok: true, entries: HOSTS.length });
});
