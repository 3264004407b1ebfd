// Hooks write only state. tests/unit/architecture_test.ts holds the same law for imports.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { SURFACED, wrapped } from "../support/profiles.ts";
import { fixturePath } from "../support/sandbox.ts";
import { HOOK, HOSTS, outcomes, payload, project } from "../support/session_start.ts";
import { snapshot } from "../support/snapshot.ts";
import { denoCommand } from "../support/soul.ts";

const mayWrite = (folder) => denoCommand(["--allow-read", "--allow-env", `--allow-write=${folder}`]);

Deno.test("hooks give their normal output with write permission for the state folder alone", async () => {
  using box = project();
  const command = mayWrite(box.path(".run"));
  assert.deepEqual(await box.run(HOOK, { command }), SURFACED);
  for (const host of HOSTS) {
    const stdin = payload(box, host, host === "gemini" ? "BeforeAgent" : undefined);
    const { stdout, stderr } = await box.run([...HOOK, "--host", host], { command, stdin });
    assert.deepEqual([JSON.parse(stdout).hookSpecificOutput.additionalContext, stderr], [wrapped(), ""]);
  }
  assert.deepEqual(outcomes(box), Array(4).fill("surfaced"));
  // The check can fail: a write anywhere else shows.
  assert.match((await box.run(HOOK, { command, env: { SOUL_AUDIT_LOG: "log.jsonl" } })).stderr, /write access/);
});

Deno.test("after every event of every host, all files outside the state folder hash the same", async () => {
  using box = project({ ".soul/index.md": "# Hub\n", "IDENTITY.md": "# Identity\n" });
  const before = snapshot(box);
  for (const host of HOSTS) {
    const names = readdirSync(fixturePath(`payloads/${host}`)).map((name) => name.replace(/\.json$/, ""));
    const eventOf = (name) => name.startsWith("SessionStart") ? name : name.split(".")[0];
    for (const name of new Map(names.map((name) => [eventOf(name), name])).values()) {
      const { code, stderr } = await box.run([...HOOK, "--host", host], { stdin: payload(box, host, name) });
      assert.deepEqual([name, code, stderr], [name, 0, ""]);
    }
  }
  assert.deepEqual(snapshot(box), before);
  // The check can fail.
  await box.run(["install"]);
  assert.notDeepEqual(snapshot(box), before);
});
