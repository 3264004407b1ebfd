// Commands that speak of the same thing have to agree about it.
import assert from "node:assert/strict";
import { VALID } from "../support/profiles.ts";
import { sandbox } from "../support/sandbox.ts";
import { editPayload } from "../support/session_start.ts";

const STORE = { ".soul/index.md": "# Memory\n" };
const brokenHooks = async (box) =>
  (await box.json(["doctor"])).findings.filter(({ rule }) => rule === "setup/hooks-broken").map(({ message }) =>
    message
  );

Deno.test("doctor names the missing binary, and not the shell code around it", async () => {
  using box = sandbox(STORE);
  await box.run(["install", "claude", "codex", "gemini"]);
  const messages = await brokenHooks(box);
  assert.equal(messages.length, 3);
  for (const message of messages) assert.match(message, /^soul is not on PATH[^>|&]*$/);
});

Deno.test("status and doctor agree on whether a hook can run", async () => {
  using box = sandbox(STORE);
  const program = `${box.outside}/soul`;
  const hooks = {
    SessionStart: [{ hooks: [{ type: "command", command: `${program} hook session-start --host claude` }] }],
  };
  box.write({ ".claude/settings.json": JSON.stringify({ hooks }) });
  const messages = await brokenHooks(box);
  const { warnings } = await box.json(["status"]);
  assert.deepEqual([messages.length, warnings.length], [1, 1]);
  assert.ok(warnings[0].includes(messages[0].slice(1)), warnings[0]);
  box.write({ [program]: "#!/bin/sh\n" });
  Deno.chmodSync(program, 0o755);
  assert.deepEqual([await brokenHooks(box), (await box.json(["status"])).warnings], [[], []]);
});

Deno.test("rules explain knows the findings that come from no document, and offers no comment for them", async () => {
  using box = sandbox(STORE);
  await box.run(["audit", "emit", "soul.validate", '{"file_path":"SOUL.md","schema_mode":"warn","outcome":"valid"}']);
  box.write({ ".run/soul-events.jsonl": "" });
  const reports = [await box.json(["doctor"]), await box.json(["validate", "gone.md"])];
  const ids = reports.flatMap(({ findings }) => findings.map(({ rule }) => rule));
  assert.deepEqual(ids, ["setup/hooks-missing", "audit/cut-tail", "file/unreadable"]);
  for (const id of ids) {
    const { code, stdout } = await box.run(["rules", "explain", id]);
    assert.equal(code, 0);
    assert.match(stdout, /Applies to: the project's set-up/);
    assert.doesNotMatch(stdout, /soul-ignore/);
  }
});

const GATED = [
  ["team/codename", "", "IDENTITY.md", false],
  ["safety/codename", "", "IDENTITY.md", false],
  ["team/codename", "kind: safety", "IDENTITY.md", true],
  ["safety/codename", "kind: safety", "SOUL.md", false],
];
for (const [id, kind, path, isDenied] of GATED) {
  Deno.test(`an identity rule ${id} with ${kind || "no kind"} ${isDenied ? "guards" : "passes"} ${path}`, async () => {
    using box = sandbox({
      ...STORE,
      "SOUL.md": VALID,
      "soul.config.yaml": "rules: { files: [pack.yaml] }\n",
      "pack.yaml":
        `rules:\n  - id: ${id}\n    message: No codenames\n    roles: [identity]\n    pattern: walrus\n    ${kind}\n`,
    });
    const stdin = editPayload(box, "claude", { path, content: "Project walrus.\n" });
    const { stdout, stderr } = await box.run(["hook", "pre-write", "--host", "claude"], { stdin });
    assert.deepEqual([stdout.includes("No codenames"), stderr], [isDenied, ""]);
  });
}
