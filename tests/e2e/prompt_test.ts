import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { fixture, fixturePath, sandbox } from "../support/sandbox.ts";

const BOTH = "context:\n  identityPath: IDENTITY.md\n  soulPath: SOUL.md\n";
const render = (guardrails, identity) => `## Core Guardrails\n\n${guardrails}\n\n## Identity\n\n${identity}\n`;
const missing = (path, origin) => `soul: ${path}: file missing (chosen by ${origin})\n`;
const empty = (path, role, origin) => `soul: ${path}: the ${role} file is empty (chosen by ${origin})\n`;
const [BY_IDENTITY, BY_SOUL] = ["identityPath", "soulPath"].map((key) => `context.${key} in soul.config.yaml`);

const NOTICES = { "07": /^soul: \w+\.md:\d+: an invalid byte became U\+FFFD/ };
for (const name of readdirSync(fixturePath("prompt")).filter((name) => /^\d/.test(name))) {
  Deno.test(`prompt renders ${name} as mono-agent does`, async () => {
    const read = (file) => fixture(`prompt/${name}/${file}`);
    using box = sandbox({ "soul.config.yaml": BOTH, "SOUL.md": read("SOUL.md"), "IDENTITY.md": read("IDENTITY.md") });
    const { code, stdout, stderr } = await box.run(["prompt"]);
    if (readdirSync(fixturePath(`prompt/${name}`)).includes("expected-error.json")) {
      return assert.deepEqual([code, stdout, stderr], [2, "", empty("SOUL.md", "guardrails", BY_SOUL)]);
    }
    assert.deepEqual([code, stdout], [0, `${read("expected.txt")}\n`]);
    assert.match(stderr, NOTICES[name.slice(0, 2)] ?? /^$/);
  });
}

const FAILURES = [
  ["a missing identity", { "SOUL.md": "Calm." }, missing("IDENTITY.md", BY_IDENTITY)],
  ["missing guardrails", { "IDENTITY.md": "Pilot." }, missing("SOUL.md", BY_SOUL)],
  ["the identity when both are missing", {}, missing("IDENTITY.md", BY_IDENTITY)],
  ["the guardrails when both are empty", { "SOUL.md": "", "IDENTITY.md": "" }, empty("SOUL.md", "guardrails", BY_SOUL)],
  ["missing guardrails before an empty identity", { "IDENTITY.md": "" }, missing("SOUL.md", BY_SOUL)],
  ["a missing identity before empty guardrails", { "SOUL.md": "" }, missing("IDENTITY.md", BY_IDENTITY)],
  [
    "a blank identity",
    { "SOUL.md": "Calm.", "IDENTITY.md": "\ufeff \r\n" },
    empty("IDENTITY.md", "identity", BY_IDENTITY),
  ],
];
for (const [fault, files, stderr] of FAILURES) {
  Deno.test(`prompt reports ${fault}`, async () => {
    using box = sandbox({ "soul.config.yaml": BOTH, ...files });
    assert.deepEqual(await box.run(["prompt"]), { code: 2, stdout: "", stderr });
  });
}

for (const variable of ["MONO_AGENT_IDENTITY_PATH", "MONO_AGENT_SOUL_PATH"]) {
  Deno.test(`a missing file in ${variable} does not fall back on the settings`, async () => {
    using box = sandbox({ "soul.config.yaml": BOTH, "SOUL.md": "Calm.", "IDENTITY.md": "Pilot." });
    const result = await box.run(["prompt"], { env: { [variable]: "gone.md" } });
    assert.deepEqual(result, { code: 2, stdout: "", stderr: missing("gone.md", variable) });
  });
}

const DOCUMENTS = Object.fromEntries(
  ["own", "mono", "env"].flatMap((by) => [[`${by}-i.md`, `${by} identity`], [`${by}-g.md`, `${by} guardrails`]]),
);
const MONO = {
  "mono-agent.config.json": JSON.stringify({
    runtime: { model: "any" },
    context: { identityPath: "./mono-i.md", soulPath: "./mono-g.md", skillsRoot: "skills" },
  }),
};
const OWN = { "soul.config.yaml": "context: { identityPath: own-i.md, soulPath: own-g.md }" };
const variables = (identity, soul) => ({ MONO_AGENT_IDENTITY_PATH: identity, MONO_AGENT_SOUL_PATH: soul });
const PRECEDENCE = [
  ["a mono-agent project works unchanged", MONO, {}, "mono", "mono"],
  ["our settings beat mono-agent's", { ...MONO, ...OWN }, {}, "own", "own"],
  ["settings merge by key", { ...MONO, "soul.config.yaml": "context: { soulPath: own-g.md }" }, {}, "own", "mono"],
  ["variables beat both files", { ...MONO, ...OWN }, variables("env-i.md", "env-g.md"), "env", "env"],
  ["variables need no settings", {}, variables("env-i.md", "env-g.md"), "env", "env"],
  ["blank variables count as unset", MONO, variables("", " \t"), "mono", "mono"],
];
for (const [promise, files, env, guardrails, identity] of PRECEDENCE) {
  Deno.test(`prompt: ${promise}`, async () => {
    using box = sandbox({ ...DOCUMENTS, ...files });
    const stdout = render(`${guardrails} guardrails`, `${identity} identity`);
    assert.deepEqual(await box.run(["prompt"], { env }), { code: 0, stdout, stderr: "" });
  });
}

Deno.test("a setting's path is from its file, and a variable's from the working folder", async () => {
  using box = sandbox({ ...DOCUMENTS, ...OWN, "src/env-g.md": "near", "src/own-i.md": "decoy" });
  const { stdout } = await box.run(["prompt"], { cwd: box.path("src"), env: { MONO_AGENT_SOUL_PATH: "env-g.md" } });
  assert.equal(stdout, render("near", "own identity"));
});

for (const settings of ["", "context: { soulPath: ' ' }"]) {
  Deno.test(`the guardrails are built in beside a SOUL.md with the settings "${settings}"`, async () => {
    using box = sandbox({ "soul.config.yaml": settings, "SOUL.md": "Shout.", "IDENTITY.md": "Pilot." });
    const { prompt, sections } = await box.json(["prompt"]);
    assert.deepEqual([sections[0].source, prompt.match(/Pilot\.|Shout\./g)], ["built-in", ["Pilot."]]);
    const topics = "hierarchy|read before|reversible|secrets|fake success|failures|unsure|handoff|the conversation";
    for (const topic of topics.split("|")) assert.match(prompt, new RegExp(topic, "i"));
  });
}

const CAPABILITIES = [
  [[], null],
  [["memory-search"], ["memory-search"]],
  [["memory-browse", "memory-browse"], ["memory-browse"]],
  [["run-history"], ["run-history", "RunHistory {}"]],
  [["run-history", "memory-search"], ["memory-search", "run-history", "RunHistory {}"]],
];
for (const [given, named] of CAPABILITIES) {
  Deno.test(`the built-in guardrails name only the sources in [${given}]`, async () => {
    using box = sandbox({ "IDENTITY.md": "Pilot.", ".soul/index.md": "" });
    const { stdout } = await box.run(["prompt", ...given.flatMap((name) => ["--capability", name])]);
    assert.deepEqual(stdout.match(/memory-\w+|run-history|RunHistory \{\}|journal/g), named);
  });
}

Deno.test("an unknown capability is a usage error that names a real one", async () => {
  using box = sandbox({ "IDENTITY.md": "Pilot." });
  const { code, stderr } = await box.run(["prompt", "--capability", "memory-serch"]);
  assert.deepEqual([code, stderr.includes("memory-search")], [7, true]);
});

Deno.test("prompt --json gives each section's source and size, and custom guardrails gain no routing", async () => {
  using box = sandbox({ "soul.config.yaml": BOTH, "SOUL.md": "潮🌊\n", "IDENTITY.md": "<!-- Pilot -->" });
  assert.deepEqual(await box.json(["prompt", "--capability", "run-history"]), {
    prompt: render("潮🌊", "<!-- Pilot -->").trimEnd(),
    sections: [
      { role: "guardrails", source: "SOUL.md", origin: BY_SOUL, chars: 2, bytes: 7 },
      { role: "identity", source: "IDENTITY.md", origin: BY_IDENTITY, chars: 14, bytes: 14 },
    ],
  });
});

Deno.test("prompt has no cap", async () => {
  const long = "Calm words.\n".repeat(400_000).trim();
  using box = sandbox({ "soul.config.yaml": BOTH, "SOUL.md": long, "IDENTITY.md": "Pilot." });
  assert.ok((await box.run(["prompt"])).stdout === render(long, "Pilot."));
});

Deno.test("an enabled profile that is also the guardrails is a settings error", async () => {
  using box = sandbox({ "soul.config.yaml": `${BOTH}soul_identity_doc: { enabled: true }`, "SOUL.md": "Calm." });
  for (const command of ["prompt", "init", "status"]) {
    const { code, stderr } = await box.run([command]);
    assert.equal(code, 7);
    assert.match(stderr, /SOUL\.md: is both the enabled profile/);
  }
});
