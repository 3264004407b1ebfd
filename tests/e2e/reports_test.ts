import assert from "node:assert/strict";
import { FORMATS } from "../../lib/report/report.ts";
import { VALID, withKeys, withVoice } from "../support/profiles.ts";
import { sandbox } from "../support/sandbox.ts";
import { GITHUB_TOKEN, noise, SECRETS } from "../support/secrets.ts";
import { HOOK, project } from "../support/session_start.ts";

const NAME = "::a,b%0A #?\n::error::\x1b[2J\u202e.md";
const HOSTILE = `${VALID}\n## [x](y) {0} 100% \x1b[31m\x9b\u2028::error::\n\nNever guess\x07.\n`;

async function report(format) {
  using box = sandbox({ [NAME]: HOSTILE });
  const { code, stdout, stderr } = await box.run(["validate", NAME, "--format", format]);
  assert.deepEqual({ code, stderr }, { code: 2, stderr: "" });
  assert.doesNotMatch(stdout, /[\0-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e]/);
  return stdout.trimEnd();
}

Deno.test("text spells out what a terminal would obey, and starts no line that a CI runner would", async () => {
  const text = await report("text");
  assert.match(text, /<U\+001B>\[2J/);
  assert.doesNotMatch(text, /^\s*::/m);
});

Deno.test("JSON gives back the exact path", async () => {
  const { findings } = JSON.parse(await report("json"));
  const { path, line, column, severity } = findings.find(({ rule }) => rule === "prescriptive/command");
  assert.deepEqual({ path, line, column, severity }, { path: NAME, line: 28, column: 1, severity: "error" });
});

Deno.test("a GitHub annotation is one line, whose properties no name can end", async () => {
  const lines = (await report("github")).split("\n");
  assert.equal(lines.length, JSON.parse(await report("json")).findings.length);
  for (const line of lines) {
    assert.match(line, /^::error file=%3A%3Aa%2Cb%250A #\?%0A[^:,]+,line=\d+,col=\d+,title=[\w/-]+::/);
  }
});

Deno.test("SARIF has a URI for a path, and no link or placeholder in a message", async () => {
  const { version, runs: [{ tool, results }] } = JSON.parse(await report("sarif"));
  assert.equal(version, "2.1.0");
  for (const { ruleId, ruleIndex, locations: [{ physicalLocation: { artifactLocation: { uri } } }] } of results) {
    assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
    assert.match(uri, /^[\w%.]+$/);
    assert.equal(decodeURIComponent(uri), NAME);
  }
  assert.match(
    results.find(({ ruleId }) => ruleId === "prescriptive/command").message.text,
    /\\\[x\\\]\(y\) \{\{0\}\}/,
  );
});

const LEAKY = [
  ...SECRETS.map(({ text }) => withVoice(`Never guess. ${text}`)),
  withKeys(`${GITHUB_TOKEN}: x`),
  withKeys(`${GITHUB_TOKEN}: x\n${GITHUB_TOKEN}: x`),
  withKeys(`last_updated: ${GITHUB_TOKEN}`),
  withKeys(`tags: *${GITHUB_TOKEN}`),
  withKeys(`tags: "password: ${noise(12)}"`),
  withKeys(`tags: # password\n  ${GITHUB_TOKEN}`),
  VALID.replace("this-repo", GITHUB_TOKEN),
  `${VALID}\n## ${GITHUB_TOKEN}\n\n## ${GITHUB_TOKEN}\n\nNever guess. ${"The sea is calm. ".repeat(200)}`,
  `${VALID}\n## ${"Long ".repeat(8)}${GITHUB_TOKEN}\n\nNever guess. ${"The sea is calm. ".repeat(200)}`,
  withVoice(`[your key ${GITHUB_TOKEN}]`),
  withVoice(`{{password: ${noise(12)}}}`),
];
const LEAK = new RegExp(`.*${noise(6)}.*`, "gi");

Deno.test("no format echoes a secret, even with its rule turned off", async () => {
  const files = Object.fromEntries(LEAKY.map((text, index) => [`${index}.md`, text]));
  for (const level of ["error", "off"]) {
    using box = sandbox({ ...files, "soul.config.yaml": `rules: { levels: { safety/secret: ${level} } }` });
    for (const args of FORMATS.flatMap((format) => [["--format", format], ["--format", format, "--warn"]])) {
      const { code, stdout, stderr } = await box.run(["validate", ...Object.keys(files), ...args]);
      assert.deepEqual({ code, leaks: (stdout + stderr).match(LEAK) }, { code: 2, leaks: null });
    }
  }
});

Deno.test("warn mode surfaces and logs no secret", async () => {
  const outputs = await Promise.all(LEAKY.map(async (text) => {
    using box = project({ "SOUL.md": text });
    const runs = [await box.run(HOOK), await box.run(["load"]), await box.run(["status"])];
    return runs.map(({ stdout, stderr }) => stdout + stderr).join("") + JSON.stringify(box.events(), null, 1);
  }));
  assert.deepEqual(outputs.join("\n").match(LEAK), null);
  assert.match(outputs[0], /^\[SCHEMA-WARNING\] a secret was redacted[^]*It is \[SECRET-REDACTED\] for now/m);
});

Deno.test("the caret stands under its character, whatever the width of the text before it", async () => {
  const widths = { "Calm.": 5, "潮の表.": 7, "e\u0301te\u0301.": 4, "👩‍🔬 ❤️ 🇫🇷.": 9, "می‌خواهم.": 8 };
  using box = sandbox({ "SOUL.md": withVoice(Object.keys(widths).map((text) => `${text} Never guess.`).join("\n\n")) });
  const { stdout } = await box.run(["validate"]);
  assert.deepEqual([...stdout.matchAll(/\| {2}( *)\^/g)].map(([, gap]) => gap.length), Object.values(widths));
});
