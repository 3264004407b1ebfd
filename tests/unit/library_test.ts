import assert from "node:assert/strict";
import * as soul from "../../lib/mod.ts";
import { withVoice } from "../support/profiles.ts";
import { project } from "../support/session_start.ts";

const noTodo = soul.defineRule({
  id: "team/no-todo",
  severity: "error",
  summary: "No unfinished text",
  roles: ["profile"],
  *check({ document }) {
    for (const { index } of document.text.matchAll(/\bXXX\b/g)) yield { offset: index, message: "finish this" };
  },
});

Deno.test("each function resolves to what its command prints as JSON", async () => {
  using box = project({ "IDENTITY.md": "# Role\n\nKeep the tide tables.\n" });
  await box.run(["journal", "--title", "Tides", "--tags", "sea", "The harmonic model beat the lookup table."]);
  const at = { cwd: box.root, env: box.env };
  const calls = [
    [["validate"], () => soul.validate(at)],
    [["load", "--max-chars", "120"], () => soul.load({ ...at, maxChars: 120 })],
    [["audit", "payload", "SOUL.md", "warn"], () => soul.computeSurfacePayload("SOUL.md", { ...at, mode: "warn" })],
    [["prompt", "--capability", "run-history"], () => soul.assemblePrompt({ ...at, capabilities: ["run-history"] })],
    [["facts"], () => soul.facts(at)],
    [["facts", "--list"], () => soul.facts({ ...at, list: true })],
  ];
  for (const [args, call] of calls) {
    const { rules: _, ...result } = JSON.parse(JSON.stringify(await call()));
    const { rules: __, ...printed } = await box.json(args);
    assert.deepEqual(result, printed, args.join(" "));
  }
  const titles = async (tags) => (await soul.lookup("harmonic", { ...at, tags })).hits.map(({ title }) => title);
  assert.deepEqual([await titles(["sea"]), await titles(["land"])], [["Tides"], []]);
});

Deno.test("emit appends to a chain that the binary verifies", async () => {
  using box = project();
  const at = { cwd: box.root, env: box.env };
  await soul.emit("soul.surface", await soul.computeSurfacePayload("SOUL.md", at), at);
  assert.deepEqual(box.events().map(({ payload }) => payload.outcome), ["surfaced"]);
  assert.equal((await box.run(["audit", "verify"])).code, 0);
});

Deno.test("a custom rule runs on text in memory, and obeys levels and suppression", async () => {
  using box = project();
  const check = async (voice) =>
    (await soul.validate({ cwd: box.root, text: withVoice(voice), rules: [noTodo] })).findings
      .map(({ rule, severity }) => `${rule} ${severity}`);
  assert.deepEqual(await check("Calm, and XXX."), ["team/no-todo error"]);
  assert.deepEqual(await check("<!-- soul-ignore team/no-todo -->\nCalm, and XXX."), []);
  box.write({ "soul.config.yaml": "rules: { levels: { team: advice } }" });
  assert.deepEqual(await check("Calm, and XXX."), ["team/no-todo advice"]);
});

Deno.test("bad calls reject with a SoulError that names the option", async () => {
  using box = project();
  const cwd = box.root;
  const refused = (call, kind, message) => assert.rejects(call, { name: "SoulError", kind, message });
  await refused(soul.load({ cwd, maxChars: "many" }), "usage", /^maxChars /);
  await refused(soul.load({ cwd, colour: true }), "usage", /colour is unknown/);
  await refused(soul.load({ cwd, path: "gone.md" }), "input", /gone\.md/);
  await refused(soul.validate({ cwd, text: "", paths: ["SOUL.md"] }), "usage", /give one/);
  await refused(soul.validate({ cwd, text: "x".repeat(2 ** 23 + 1) }), "input", /8 MiB/);
  await refused(soul.validate({ cwd, rules: [noTodo, { ...noTodo }] }), "settings", /taken/);
});
