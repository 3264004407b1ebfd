import assert from "node:assert/strict";
import { profileText } from "../../lib/setup/scaffolds.ts";
import { ENABLED, sandbox } from "../support/sandbox.ts";

const CUSTOM = { "soul.config.yaml": "context: { soulPath: SOUL.md }", "SOUL.md": "Calm.", "IDENTITY.md": "Pilot." };

const CASES = [
  ["the name and its origin", { "soul.config.yaml": "agent: { name: Heron }" }, /Name +Heron, by agent\.name in soul/],
  [
    "built-in guardrails",
    { ...CUSTOM, "soul.config.yaml": "context: {}" },
    /built-in, chosen by the default\n +loaded/,
  ],
  ["the identity's size", CUSTOM, /Identity +IDENTITY\.md, chosen by the default\n +loaded: 6 characters/],
  ["that SOUL.md is the guardrails", CUSTOM, /Profile .*\n +not loaded: that file is the guardrails/],
  ["that context is not set", { "IDENTITY.md": "Pilot." }, /Identity .*\n +not loaded: context is not set/],
  ["which file is empty", { ...CUSTOM, "SOUL.md": "" }, /Identity .*\n +not loaded: .*guardrails file is empty/],
  [
    "which file is missing",
    { ...CUSTOM, "soul.config.yaml": "context: { soulPath: GONE.md }" },
    /Identity .*\n +not loaded: GONE\.md/,
  ],
  ["what is taken out", { ...CUSTOM, "IDENTITY.md": "Pi\u202elot." }, /taken out: hidden-text/],
  ["a profile in a folder that is a file", {
    "soul.config.yaml": "soul_identity_doc: { enabled: true, path: docs/SOUL.md }",
    docs: "",
  }, /Profile .*\n +not loaded/],
];
for (const [what, files, pattern] of CASES) {
  Deno.test(`status shows ${what}`, async () => {
    using box = sandbox(files);
    const { code, stdout, stderr } = await box.run(["status"]);
    assert.deepEqual([code, stderr], [0, ""]);
    assert.match(stdout, pattern);
  });
}

Deno.test("status names what each host's cap cuts", async () => {
  using box = sandbox({ ...CUSTOM, "SOUL.md": `## Voice\n\n${"潮の満ち引きを伝える。\n".repeat(400)}` });
  const { hosts } = await box.json(["status"]);
  assert.deepEqual(hosts.map(({ host, cut_by_cap }) => [host, cut_by_cap]), [
    ["claude", []],
    ["codex", [{ path: "SOUL.md", cut: ["Voice"] }]],
    ["gemini", []],
  ]);
});

const UNFILLED = [
  ["the profile that init writes", profileText("this-repo"), /^$/],
  ["nested and underlined headings", `${profileText("agent")}\n### Tone\n\n-\n\n---\n\nMore\n====\n`, /^$/],
  ["some of the headings", profileText("agent").replace("## Voice", ""), /^\[SCHEMA-WARNING\] [^\n]+\n$/],
];
for (const [what, profile, output] of UNFILLED) {
  Deno.test(`${what}, with no text, is not sent, and status says why`, async () => {
    using box = sandbox({ "soul.config.yaml": ENABLED, "SOUL.md": profile });
    assert.match((await box.run(["hook", "session-start"])).stdout, output);
    assert.match((await box.run(["status"])).stdout, /Profile .*\n +not loaded: it has no text besides headings/);
    box.write({ "SOUL.md": `${profile}\nCalm.\n` });
    assert.match((await box.run(["hook", "session-start"])).stdout, /## Influences[^]*Calm\./);
  });
}
