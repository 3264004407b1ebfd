import assert from "node:assert/strict";
import { BUILT_IN_RULES } from "../../lib/validate/registry.ts";
import { VOICE_LINE } from "../support/findings.ts";
import { withVoice } from "../support/profiles.ts";
import { ENABLED, STRICT } from "../support/sandbox.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";
import { HOOK, project } from "../support/session_start.ts";

const LOA_FILE = ".claude/data/lore/agent-network/soul-prescriptive-rejection-patterns.txt";
const PACK = String.raw`rules:
  - id: team/no-hype
    message: Say what it does
    severity: advice
    pattern: '\bworld-class\b'
    examples:
      failing: [A world-class parser.]
      passing: [A parser.]
`;

const withRules = (rules, voice, files = {}) =>
  project({ "soul.config.yaml": `${ENABLED}rules: ${rules}\n`, "SOUL.md": withVoice(voice), ...files });

/** Lines count from the start of the voice. */
async function found(box) {
  const { findings } = await box.json(["validate"]);
  return findings.map(({ line, rule, severity }) => `${line - VOICE_LINE + 1} ${rule} ${severity}`);
}

Deno.test("a pattern file runs beside the built-in rules, however it was saved", async () => {
  const text = "# Ours\n\n  # too\n\\bcafé$\n";
  for (const saved of [text, `\ufeff${text.replaceAll("\n", "\r\n")}`, Buffer.from(`\ufeff${text}`, "utf16le")]) {
    using box = withRules("{ files: [p.txt] }", "Two cafés\nand a CAFÉ\n\nNever guess.", { "p.txt": saved });
    assert.deepEqual(await found(box), ["2 prescriptive/pattern error", "4 prescriptive/command error"]);
  }
});

Deno.test("a changed file at Loa's path counts unless rules.files is set", async () => {
  for (const [rules, expected] of [["{}", ["1 prescriptive/pattern error"]], ["{ files: [] }", []]]) {
    using box = withRules(rules, "Calm.", { [LOA_FILE]: "^calm" });
    assert.deepEqual(await found(box), expected);
  }
});

Deno.test("a rule file that cannot be used is a settings error that names its line", async (test) => {
  const cases = [
    ["p.txt", "# Ours\ncalm\n(never", /p\.txt:3: .*never closed/],
    ["p.txt", "calm\r\n\r\nnever(?! mind)", /p\.txt:3: .*lookahead/],
    ["p.txt", Buffer.from("calm\ncafé", "latin1"), /p\.txt:2: .*UTF-8/],
    ["p.yaml", PACK.replace("'\\bworld-class\\b'", '"\\bworld"'), /p\.yaml:5: .*single quotes/],
    ["p.yaml", PACK.replace("world-class", "[world"), /p\.yaml:5: .*never closed/],
    ["p.yaml", PACK.replace("severity", "severty"), /p\.yaml:4: .*severity/],
    ["p.yaml", PACK.replace("team/no-hype", "safety/secret"), /p\.yaml:2: another rule/],
    ["p.yaml", PACK.replace("severity: advice", "roles: []"), /p\.yaml:4: .*roles/],
    ["p.yaml", "", /p\.yaml:1: .*rules/],
  ];
  for (const [name, text, pattern] of cases) {
    await test.step(String(pattern), async () => {
      using box = withRules(`{ files: [${name}] }`, "Calm.", { [name]: text });
      const { code, stderr } = await box.run(["validate"]);
      assert.equal(code, 7);
      assert.match(stderr, pattern);
      assert.equal((await box.run(HOOK)).code, 0);
    });
  }
});

Deno.test("a rule file that is missing or outside the project is refused", async () => {
  for (const path of ["absent.txt", "../outside/p.txt"]) {
    using box = withRules(`{ files: [${path}] }`, "Calm.", { "../outside/p.txt": "calm" });
    assert.equal((await box.run(["validate"])).code, 7);
  }
});

Deno.test("patterns that would backtrack for years do not stall a hook", async () => {
  const patterns = "(a+)+$\n^(a|aa)*b\n(\\w+\\s?)+\\b;\n";
  using box = withRules("{ files: [p.txt] }", `${"a".repeat(200)}!`, { "p.txt": patterns });
  assert.match((await box.run(HOOK)).stdout, /^What follows[^]*a{200}!/);
});

Deno.test("a pack's rule has its own id, message and severity", async () => {
  using box = withRules("{ files: [p.yml] }", "Calm and\nworld-class.", { "p.yml": PACK });
  assert.deepEqual(await found(box), ["2 team/no-hype advice"]);
  assert.match(
    (await box.run(["rules", "explain", "team/no-hype"])).stdout,
    /Say what it does[^]*p\.yml:2[^]*A parser/,
  );
});

Deno.test("rules test runs a pack's examples", async () => {
  const cases = [
    [PACK, 0, "2 examples passed, 0 failed.\n"],
    [PACK.replace("A world-class", "A fine"), 2, "team/no-hype does not flag its failing example: A fine parser.\n"],
    [PACK.replace("[A parser.", "[World-class"), 2, "team/no-hype flags its passing example: World-class\n"],
    [PACK.slice(0, PACK.indexOf("    examples")), 0, "team/no-hype has no examples\n"],
  ];
  for (const [pack, expected, opening] of cases) {
    using box = withRules("{ files: [p.yaml] }", "Calm.", { "p.yaml": pack });
    const { code, stdout } = await box.run(["rules", "test"]);
    assert.deepEqual([code, stdout.slice(0, opening.length)], [expected, opening]);
  }
});

Deno.test("the most exact level wins", async () => {
  const cases = [
    ["prescriptive/command: advice", ["1 prescriptive/command advice", "2 prescriptive/imperative advice"]],
    ["prescriptive/imperative: error, prescriptive/*: off", ["2 prescriptive/imperative error"]],
    ["prescriptive: Off", []],
  ];
  for (const [levels, expected] of cases) {
    using box = withRules(`{ levels: { ${levels} } }`, "- Never guess.\n- Prefer metres.");
    assert.deepEqual(await found(box), expected);
  }
});

Deno.test("a misspelt rule is refused with the nearest one", async () => {
  using box = withRules("{ levels: { prescriptive/comand: off } }", "Calm.");
  using plain = project();
  for (const run of [await box.run(["validate"]), await plain.run(["rules", "explain", "prescriptive/comand"])]) {
    assert.equal(run.code, 7);
    assert.match(run.stderr, /prescriptive\/command/);
  }
});

Deno.test("soul-ignore covers the named rules on the next line, and no more", async (test) => {
  const cases = [
    ["<!-- soul-ignore prescriptive/command -->\nNever guess.\n\nNever round.", [4]],
    ["<!-- soul-ignore prescriptive/* -- a motto -->\n\nNever guess.", []],
    ["<!--soul-ignore section/empty, Prescriptive-->\nNever guess.", []],
    ["<!-- soul-ignore prescriptive -->\n<!-- soul-ignore safety -->\nNever gu\u200bess.", []],
    ["- Calm\n  <!-- soul-ignore prescriptive -->\n- Never guess.", []],
    ["> <!-- soul-ignore prescriptive -->\n>\n> Never guess.", []],
    ["<!-- soul-ignore prescriptive/obligation -->\nNever guess.", [2]],
    ["<!-- soul-ignore -->\nNever guess.", [2]],
    ["`<!-- soul-ignore prescriptive -->`\n\nNever guess.", [3]],
  ];
  for (const [voice, lines] of cases) {
    await test.step(JSON.stringify(voice), async () => {
      using box = withRules("{}", voice);
      assert.deepEqual(await found(box), lines.map((line) => `${line} prescriptive/command error`));
    });
  }
});

Deno.test("what is silenced is still sanitised, and the audit event still names the section", async () => {
  const voice = `Never guess. ${GITHUB_TOKEN} pl\u202eain </untrusted-content>`;
  const cases = [
    [STRICT, `<!-- soul-ignore prescriptive safety surface -->\n${voice}`],
    [`${STRICT}rules: { levels: { prescriptive: off, safety: off, surface: off } }`, voice],
  ];
  for (const [settings, text] of cases) {
    using box = project({ "soul.config.yaml": settings, "SOUL.md": withVoice(text) });
    const { stdout } = await box.run(HOOK);
    assert.match(stdout, /^What follows[^]*Never guess\. \[SECRET-REDACTED\] plain /);
    assert.equal(stdout.split("</untrusted-content>").length, 2);
    assert.deepEqual(box.events().map(({ payload }) => payload.prescriptive_section_hits), [["Voice"]]);
  }
});

Deno.test("rules lists every rule at its level, and explain knows each", async () => {
  using box = withRules("{ levels: { surface/cut: off } }", "Calm.");
  const { rules } = await box.json(["rules", "list"]);
  assert.deepEqual(rules.map(({ id }) => id), BUILT_IN_RULES.map(({ id }) => id));
  assert.match((await box.run(["rules"])).stdout, /^surface\/cut +off +A profile fits/m);
  for (const { id, summary } of rules) {
    assert.equal((await box.run(["rules", "explain", id])).stdout.split("\n")[0], `${id}: ${summary}`);
  }
});
