import assert from "node:assert/strict";
import { VALID, withKeys } from "../support/profiles.ts";
import { sandbox } from "../support/sandbox.ts";

const tags = (count) => `tags: [${Array(count).fill("tide").join(", ")}]`;

/** The errors of each text, from one run. */
async function errorsOf(texts) {
  const files = Object.fromEntries(texts.map((text, index) => [`${index}.md`, text]));
  using box = sandbox(files, { git: false });
  const { findings } = await box.json(["validate", ...Object.keys(files)]);
  return Object.keys(files).map((name) =>
    findings.filter(({ path, severity }) => path === name && severity === "error").filter(({ rule }) =>
      rule !== "surface/too-long"
    )
  );
}

Deno.test("front matter may be spelled in any reasonable way", async (test) => {
  const cases = Object.entries({
    "blank lines on top": `\n\n${VALID}`,
    "lone carriage returns": VALID.replaceAll("\n", "\r"),
    "big-endian UTF-16": Buffer.from(`\ufeff${VALID}`, "utf16le").swap16(),
    "blanks after the dashes": VALID.replaceAll("---\n", "--- \t\n"),
    "underlined headings": VALID.replace(/^## (.*)/gm, "$1\n-----"),
    "a bare date": withKeys("last_updated: 2028-02-29"),
    "a fraction of a second": withKeys("last_updated: 2027-01-02T03:04:05.678901Z"),
    "an offset": withKeys('last_updated: "2027-01-02T03:04:05-08:00"'),
    "a lower-case leap second": withKeys("last_updated: 2016-12-31t23:59:60z"),
    "a provenance of 512 characters": withKeys(`provenance: ${"🌊".repeat(512)}`),
    "32 tags": withKeys(tags(32)),
    "tags that YAML 1.1 would not read as text": withKeys("tags: [no, 2027]"),
  });
  const errors = await errorsOf(cases.map(([, text]) => text));
  for (const [index, [name]] of cases.entries()) await test.step(name, () => assert.deepEqual(errors[index], []));
});

Deno.test("a fault in front matter is an error that names its key and line", async (test) => {
  const cases = [
    ["last_updated: 2027-02-29", /last_updated.*impossible/],
    ['last_updated: "2027-13-45"', /last_updated.*impossible/],
    ["last_updated: 2027-01-02T25:00:00Z", /last_updated.*impossible/],
    ["last_updated: 2027-01-02T03:04:05", /last_updated.*naive time/],
    ["last_updated: yesterday", /last_updated/],
    ["last_updated:", /last_updated/],
    ["identity_for: agent", /identity_for.*repeated/],
    ["provenence: me", /provenence.*unknown.*provenance/],
    ['provenance: "a\\tb"', /provenance.*control/],
    ["provenance: a\x1bb", /provenance.*control/],
    ['tags: ["a\\0b"]', /tags.*control/],
    [`provenance: ${"x".repeat(513)}`, /provenance.*512/],
    [tags(33), /tags.*32/],
    ["tags: tide", /tags.*list/],
  ];
  const errors = await errorsOf(cases.map(([line]) => withKeys(line)));
  for (const [index, [line, pattern]] of cases.entries()) {
    await test.step(JSON.stringify(line.slice(0, 40)), () => {
      const found = errors[index].filter(({ rule }) => rule.startsWith("front-matter/"));
      assert.deepEqual(found.map(({ line }) => line), [4]);
      assert.match(found[0].message, pattern);
    });
  }
});

Deno.test("front matter may have 256 KiB and 32 levels, and aliases may not expand past that", async () => {
  const ofSize = (bytes) => withKeys("#".repeat(bytes - 'schema_version: "1.0"\nidentity_for: this-repo\n\n'.length));
  const ofDepth = (levels) => withKeys(`tags: ${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}`);
  const bomb = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`).join("\n");
  const texts = [ofSize(2 ** 18), ofSize(2 ** 18 + 1), ofDepth(32), ofDepth(33), withKeys(`k0: &a0 x\n${bomb}`)];
  const limits = (await errorsOf(texts)).map(([error]) => error?.message.match(/256 KiB|32 levels/)?.[0]);
  assert.deepEqual(limits, [undefined, "256 KiB", undefined, "32 levels", "256 KiB"]);
});

Deno.test("a rule is found in a title, in full-width letters and through invisible characters", async () => {
  const texts = ["## Never guess a height", "ＮＥＶＥＲ guess a height.", "NE\u200bVER guess a height."];
  const errors = await errorsOf(texts.map((text) => `${VALID}\n${text}\n`));
  const lines = errors.map((found) => found.find(({ rule }) => rule.startsWith("prescriptive/"))?.line);
  assert.deepEqual(lines, [26, 26, 26]);
});

for (const key of ["constructor: x", "prototype: x", "__proto__: x", "<<: x"]) {
  Deno.test(`${key} is an unknown key`, async () => {
    using box = sandbox({ "SOUL.md": withKeys(key) });
    assert.equal((await box.run(["validate"])).code, 2);
  });
}
