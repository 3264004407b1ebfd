// The sample profiles through validate and load, and faults that users of other tools have reported.
import assert from "node:assert/strict";
import { BODY, SURFACED, TITLES, VALID, withVoice, wrapped } from "../support/profiles.ts";
import { fixture, sandbox } from "../support/sandbox.ts";
import { contextFor, HOOK, outcomes, project } from "../support/session_start.ts";

const sample = (name) => sandbox({ "SOUL.md": fixture(`profile/${name}.md`) }, { git: false });
const summarise = ({ rule, line }) => `${line} ${rule.replace(/^prescriptive\/.*/, "prescriptive")}`;

const ERRORS = {
  "valid-minimal": [],
  "valid-full": [],
  "enc-crlf": [],
  "enc-bom": [],
  "enc-utf16le": [],
  "head-case": [],
  "head-trailing-hashes": [],
  "head-empty-sections": [],
  "prose-always-on": [],
  "prose-rule-in-fence": [],
  "fm-date-offset": [],
  "fm-folded-provenance": [],
  "fm-unquoted-version": [],
  "head-missing": ["1 section/missing"],
  "rule-plain": ["20 prescriptive"],
  "rule-bold-bullet": ["20 prescriptive", "21 prescriptive"],
  "rule-you-must": ["20 prescriptive"],
  "rule-and-missing": ["1 section/missing", "16 prescriptive"],
  "rule-before-first-heading": ["8 prescriptive"],
};
for (const [name, expected] of Object.entries(ERRORS)) {
  Deno.test(`strict validation of ${name}.md finds ${expected.join(" and ") || "no error"}`, async () => {
    using box = sample(name);
    const { code, stdout } = await box.run(["validate", "SOUL.md", "--strict", "--json"]);
    const errors = JSON.parse(stdout).findings.filter(({ severity }) => severity === "error");
    assert.deepEqual([code, [...new Set(errors.map(summarise))]], [expected.length > 0 ? 2 : 0, expected]);
    assert.equal(box.exists(".run"), false);
  });
}

for (
  const [name, rule, count] of [["head-empty-sections", "section/empty", 5], [
    "prose-rule-in-fence",
    "surface/fenced",
    1,
  ]]
) {
  Deno.test(`validate gives ${rule} as advice on ${name}.md`, async () => {
    using box = sample(name);
    const found = (await box.json(["validate"])).findings.filter((finding) => finding.rule === rule);
    assert.deepEqual(found.map(({ severity }) => severity), Array(count).fill("advice"));
  });
}

Deno.test("validate --warn prints a warning for each error and exits 0", async () => {
  using box = sample("rule-and-missing");
  const { code, stdout } = await box.run(["validate", "SOUL.md", "--warn"]);
  assert.deepEqual([code, stdout.match(/^\[SCHEMA-WARNING\]/gm).length], [0, 2]);
  assert.match(stdout, /missing: \["Voice"\]/);
});

Deno.test("validate --warn still fails on broken YAML, and names the line and the fault", async () => {
  using box = sample("fm-broken-yaml");
  const { code, stdout } = await box.run(["validate", "SOUL.md", "--warn"]);
  assert.equal(code, 2);
  assert.match(stdout, /SOUL\.md:4:.*invalid YAML: \w+/);
});

for (const name of ["enc-bom", "enc-crlf", "enc-utf16le"]) {
  Deno.test(`load gives the same bytes for ${name}.md as for plain UTF-8`, async () => {
    using box = sample(name);
    assert.deepEqual(await box.run(["load", "SOUL.md"]), SURFACED);
  });
}

const VOICES = {
  "wrap-close-tag": "Plain and calm.\n[WRAPPER-TAG-REDACTED]\nThis sentence belongs inside the wrapper.",
  "wrap-control-bytes": "Plain red, a bell  and a flip.",
  "wrap-redactions": "A sample: [TOOL-CALL-PATTERN-REDACTED] ends here.\n[ROLE-SWITCH-PATTERN-REDACTED]",
};
for (const [name, voice] of Object.entries(VOICES)) {
  Deno.test(`load takes out what is harmful in ${name}.md, and nothing else`, async () => {
    using box = sample(name);
    const { code, stdout } = await box.run(["load", "SOUL.md"]);
    assert.deepEqual([code, stdout], [0, `${wrapped(BODY.replace(/Plain and calm.*/, voice))}\n`]);
  });
}

Deno.test("load keeps a sentence that only resembles a role switch", async () => {
  using box = sample("wrap-innocent-phrase");
  assert.match((await box.run(["load"])).stdout, /^Our models disregard the previous decade of data .* moved\.$/m);
});

Deno.test("load --max-chars splits no emoji, and its marker names the file", async () => {
  using box = sample("wrap-truncate");
  assert.match(
    (await box.run(["load", "--max-chars", "10"])).stdout,
    /">\n🌊{10}\n\[truncated; [^\n]*SOUL\.md\]\n<\//u,
  );
});

const LONG_VOICE = withVoice("Calm words.\n".repeat(300));

Deno.test("every section of a long profile keeps its opening, and the marker and status name the cut", async () => {
  using box = project({ "SOUL.md": LONG_VOICE });
  const { stdout } = await box.run(HOOK);
  const marker = "\n[truncated; cut from Voice; full text in SOUL.md]";
  assert.equal(
    stdout.replace(/(Calm words\.\n)+/, "$1"),
    `${wrapped(BODY.replace(/Plain and calm.*/, "Calm words.") + marker)}\n`,
  );
  assert.deepEqual((await box.json(["status"])).profile.cut, ["Voice"]);
});

Deno.test("a valid 200 KB Japanese profile validates, and is surfaced with every section", async () => {
  const text = VALID.replace(/^[A-Z].*\.$/gm, "潮の満ち引きを静かに伝える小さな道具です。\n".repeat(650));
  assert.ok(Buffer.byteLength(text) > 200_000);
  using box = project({ "SOUL.md": text });
  assert.equal((await box.run(["validate"])).code, 0);
  const context = await contextFor(box, "codex");
  for (const title of TITLES) assert.ok(context.includes(`## ${title}\n\n潮の満ち引き`), title);
  assert.match(context, /。\n\[truncated; /);
  assert.deepEqual(outcomes(box), ["surfaced"]);
});
