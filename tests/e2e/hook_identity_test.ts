import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SILENT } from "../support/profiles.ts";
import { ENABLED, sandbox } from "../support/sandbox.ts";
import { appendToTranscript, assertFault, HOSTS, payload } from "../support/session_start.ts";
import { snapshot } from "../support/snapshot.ts";
import { UNDER_DENO } from "../support/soul.ts";

const HOOK = ["hook", "identity"];
const FILES = { "soul.config.yaml": "context: { soulPath: RULES.md }", "RULES.md": "Calm.", "IDENTITY.md": "Pilot." };
const PROMPT = "## Core Guardrails\n\nCalm.\n\n## Identity\n\nPilot.";
const TOKEN = ["ghp", "aB3dE6gH9".repeat(4)].join("_");

async function contextFor(box, host, { event, changes, env } = {}) {
  event ??= host === "gemini" ? "BeforeAgent" : "SessionStart.startup";
  const stdin = payload(box, host, event, changes);
  const { code, stdout, stderr } = await box.run([...HOOK, "--host", host], { stdin, env });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  return stdout === "" ? undefined : JSON.parse(stdout).hookSpecificOutput.additionalContext;
}

const OFF = [
  ["no settings", {}],
  ["settings without context", { "soul.config.yaml": ENABLED }],
  ["mono-agent's context", { "mono-agent.config.json": '{"context":{"identityPath":"IDENTITY.md"}}' }],
  ["mono-agent's context beside our settings", {
    "soul.config.yaml": ENABLED,
    "mono-agent.config.json": '{"context":{"identityPath":"IDENTITY.md"}}',
  }],
];
const LONG = [
  ["6,000 characters", (word) => `${word} words here.\n`.repeat(350)],
  ["4,000 Japanese characters", (word) => `${word}。\n${"潮の満ち引きを伝える。\n".repeat(333)}`],
  ["one endless line", (word) => `${word} ${"🌊".repeat(9000)}`],
];
const MEASURES = { claude: (text) => text.length, codex: (text) => Buffer.byteLength(text), gemini: () => 0 };

for (const host of HOSTS) {
  for (const [settings, files] of OFF) {
    Deno.test(`${host} gets no identity with ${settings}`, async () => {
      using box = sandbox({ "IDENTITY.md": "Pilot.", ...files });
      assert.equal(await contextFor(box, host, { env: { MONO_AGENT_IDENTITY_PATH: "IDENTITY.md" } }), undefined);
    });
  }

  Deno.test(`${host} gets the prompt once from a hook that is registered many times`, async () => {
    using box = sandbox(FILES);
    const replies = await Promise.all([1, 2, 3, 4].map(() => contextFor(box, host)));
    assert.deepEqual(replies.filter(Boolean), [PROMPT]);
  });

  Deno.test(`${host} gets neither secrets nor hidden text, and emoji stay`, async () => {
    const text = `Use ${TOKEN} as a 👩‍🚀.\u{e0048}\u{e0049} Go\u202e on.`;
    using box = sandbox({ ...FILES, "RULES.md": text, "IDENTITY.md": text });
    const context = await contextFor(box, host);
    assert.equal(context.match(/^Use .* as a 👩‍🚀\. Go on\.$/gm).length, 2);
    assert.ok(!context.includes(TOKEN.slice(4)));
  });

  for (const [size, write] of LONG) {
    Deno.test(`${host} gets both files of ${size} within its cap`, async () => {
      using box = sandbox({ ...FILES, "RULES.md": write("Calm"), "IDENTITY.md": write("Pilot") });
      const context = await contextFor(box, host);
      const [sent, whole] = [context, write("Calm") + write("Pilot")].map(MEASURES[host]);
      assert.ok(sent <= 10_000 && context.isWellFormed(), `${sent}`);
      assert.match(context, /^## Core Guardrails\n\nCalm[^]*\n## Identity\n\nPilot/);
      assert.deepEqual(context.match(/(?<=full text in )\w+/g), whole > 10_000 ? ["RULES", "IDENTITY"] : null);
    });
  }

  Deno.test(`install registers the identity hook with ${host} for a project, and never for a user`, async () => {
    using box = sandbox(FILES);
    const registers = async (...flags) => {
      const { hosts } = await box.json(["install", host, ...flags]);
      return box.read(hosts[0].files[0].path.replace(/^~/, box.home)).includes("hook identity");
    };
    assert.deepEqual([await registers("--user"), await registers()], [false, true]);
  });
}

const DELIVERIES = [
  ["claude", "startup resume fork compact clear", [true, false, false, true, true]],
  ["codex", "startup resume resume compact clear", [true, false, false, true, true]],
  ["gemini", "startup resume resume", [true, true, true]],
];
for (const [host, sources, printed] of DELIVERIES) {
  Deno.test(`${host} holds one identity through ${sources}, and gets an edited one`, async () => {
    using box = sandbox(FILES);
    const replies = [];
    for (const source of sources.split(" ")) {
      replies.push(await contextFor(box, host, { event: `SessionStart.${source}` }));
      appendToTranscript(box, { after: source });
    }
    assert.deepEqual(replies, printed.map((isPrinted) => isPrinted ? PROMPT : undefined));
    box.write({ "IDENTITY.md": "Cook." });
    assert.match(await contextFor(box, host, { event: "SessionStart.resume" }), /Cook\.$/);
  });
}

Deno.test("the identity stays with CLAUDE_PROJECT_DIR when the agent moves into a clone", async () => {
  using box = sandbox(FILES);
  using clone = sandbox({ ...FILES, "IDENTITY.md": "Stranger." });
  const move = (from, to) =>
    contextFor(from, "claude", { changes: { cwd: to }, env: { CLAUDE_PROJECT_DIR: from.root } });
  assert.equal(await move(box, clone.root), PROMPT);
  using bare = sandbox();
  assert.equal(await move(bare, clone.root), undefined);
  assert.deepEqual([clone.exists(".run"), bare.exists(".run")], [false, false]);
});

Deno.test("without --host the hook prints plain text each time, and nothing in a bare folder", async () => {
  using box = sandbox(FILES);
  for (const _ of [1, 2]) assert.equal((await box.run(HOOK, { stdin: null })).stdout, `${PROMPT}\n`);
  assert.deepEqual(await box.run(HOOK, { cwd: box.outside }), SILENT);
});

Deno.test("a missing file, or one linked outside, is one line on stderr and nothing for the model", async () => {
  using box = sandbox(FILES);
  rmSync(box.path("RULES.md"));
  assertFault(await box.run(HOOK), /RULES\.md: file missing/);
  box.write({ [join(box.outside, "rules.md")]: "Private." });
  box.link("RULES.md", join(box.outside, "rules.md"));
  assertFault(await box.run(HOOK), /MONO_AGENT_SOUL_PATH/);
});

const BUILT_IN = { "soul.config.yaml": "context: { identityPath: IDENTITY.md }" };
const CHANGES = [
  ["an edit of the same length", {}, (box) => box.write({ "IDENTITY.md": "Diver." }), /Diver/],
  ["an edit of the guardrails", {}, (box) => box.write({ "RULES.md": "Bold." }), /Bold/],
  ["a deletion", {}, (box) => rmSync(box.path("IDENTITY.md")), /^$/],
  ["the removal of context", {}, (box) => box.write({ "soul.config.yaml": "" }), /^$/],
  ["a new store", BUILT_IN, (box) => box.write({ ".soul/index.md": "" }), /\.soul\/journal/],
  [
    "a new mono-agent file",
    BUILT_IN,
    (box) => box.write({ "mono-agent.config.json": '{"context":{"soulPath":"RULES.md"}}' }),
    /Calm/,
  ],
  ["a variable", {}, () => ({ MONO_AGENT_IDENTITY_PATH: "RULES.md" }), /Identity\n\nCalm/],
];
for (const [change, files, apply, pattern] of CHANGES) {
  Deno.test(`the identity's cache does not outlive ${change}`, { ignore: UNDER_DENO }, async () => {
    using box = sandbox({ ...FILES, ...files, ".run/.gitignore": "*\n" });
    // Files are cached only once they have settled.
    for (let tries = 0; !box.exists(".run/soul-cache-identity-plain.json"); tries++) {
      assert.ok(tries < 200, "the cache is written");
      await sleep(50);
      assert.doesNotMatch((await box.run(HOOK)).stdout, pattern);
    }
    assert.match((await box.run(HOOK, { env: apply(box) })).stdout, pattern);
  });
}

Deno.test("the name enters no path and no prompt", async () => {
  using box = sandbox({ ...FILES, "soul.config.yaml": "agent: { name: ../Heron }\ncontext: {}" });
  const outputs = [(await box.run(["prompt"])).stdout];
  await box.run(["init", "--install", "claude"]);
  for (const host of HOSTS) outputs.push(await contextFor(box, host));
  assert.ok(outputs.every((text) => text.endsWith("Pilot.") || text.endsWith("Pilot.\n")));
  assert.doesNotMatch([...outputs, ...Object.keys(snapshot(box, []))].join("\n"), /heron/i);
});

Deno.test("the hook's built-in guardrails name soul facts, and the journal only if there is a store", async () => {
  using box = sandbox({ ...FILES, ...BUILT_IN });
  const sources = async () => (await box.run(HOOK)).stdout.match(/the journal|soul facts|RunHistory|memory-\w+/g);
  assert.deepEqual(await sources(), ["soul facts"]);
  box.write({ ".soul/index.md": "" });
  assert.deepEqual(await sources(), ["the journal", "soul facts"]);
});
