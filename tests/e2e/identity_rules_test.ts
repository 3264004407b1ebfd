import assert from "node:assert/strict";
import { sandbox } from "../support/sandbox.ts";

const PARAGRAPH =
  "Tidepool predicts high and low water for every Channel port,\nfrom harmonic constants kept in one table.";
const BASE = { "soul.config.yaml": "context: {}", "README.md": `# Tidepool\n\n${PARAGRAPH}\n`, "docs/a b.md": "Text." };
const knowing = (text) => ({ "IDENTITY.md": `## Role\n\nPilot.\n\n## Knowledge\n\n${text}\n` });
const guarded = (text, identity = "Pilot.") => ({
  "soul.config.yaml": "context: { soulPath: RULES.md }",
  "RULES.md": text,
  "IDENTITY.md": identity,
});
const STORE = { ".soul/index.md": "# Memory\n" };
const MISSING = ["IDENTITY.md identity/missing-reference"];

const CASES = [
  ["a missing file in a code span", knowing("- `GONE.md`"), MISSING],
  ["a missing link target", knowing("See [the guide](docs/gone.md#top)."), MISSING],
  ["a missing bare name", knowing("Read GONE.md."), MISSING],
  ["a missing folder", knowing("- `guides/`"), MISSING],
  ["references that exist", knowing("`README.md`, @README.md, `docs/`, [a](docs/a%20b.md), [b](<docs/a b.md>)"), []],
  ["a missing link target with brackets", knowing("[The guide](docs/gone(1))"), MISSING],
  ["a missing link definition", knowing("[The guide][g]\n\n[g]: docs/gone"), MISSING],
  ["a link whose text is a file's name", knowing("[`b.md`](docs/a%20b.md), [see c.md](https://example.com)"), []],
  ["a link in a code span", knowing("Write links as `see [text](target)`."), []],
  ["a link with a title", knowing('[The guide](README.md "Start here")'), []],
  ["a link from the root", knowing("[The guide](/README.md)"), []],
  ["a link with a query", knowing("[The guide](README.md?plain=1)"), []],
  ["a link with an escaped letter", { ...knowing("[Tides](mar%C3%A9e.md)"), "marée.md": "Text." }, []],
  ["a bare name with an accent", { ...knowing("Read marée.md first."), "marée.md": "Text." }, []],
  ["a name in emphasis", knowing("Read _README.md_ and **README.md**."), []],
  ["a path through a file", knowing("`README.md/gone.md`"), MISSING],
  ["addresses", knowing("https://example.com/a.md, [b](https://example.com/b.md) and [c](#role)"), []],
  ["commands, globs and products", knowing("`npm test`, `docs/*.md`, `~/notes.md`, Node.js"), []],
  ["the name of an extension", knowing("Guides are `.md` files."), []],
  ["examples", knowing("<!-- GONE.md -->\n\n```\ncat GONE.md\n```"), []],
  ["a file named outside Knowledge", { "IDENTITY.md": "## Role\n\nWrite `CHANGES.md`.\n" }, []],
  ["a copied paragraph, wrapped anew", knowing(`\`README.md\`\n\n${PARAGRAPH.replace("\n", " ")}`), [
    "IDENTITY.md identity/copied",
  ]],
  ["a paragraph from a file that is not referenced", knowing(PARAGRAPH), []],
  ["a short shared line", knowing("[a](docs/a%20b.md)\n\nText."), []],
  ["a long identity", { "IDENTITY.md": "Calm words.\n".repeat(340) }, ["IDENTITY.md identity/long"]],
  ["an identity just short of long", { "IDENTITY.md": "Calm words.\n".repeat(333) }, []],
  ["two files that pass a cap in bytes", guarded("潮。\n".repeat(900), "潮。\n".repeat(800)), [
    "RULES.md surface/over-cap",
  ]],
  ["two equal files that pass a cap", guarded("潮。\n".repeat(900), "潮。\n".repeat(900)), [
    "IDENTITY.md surface/over-cap",
  ]],
  ["two equal files with CRLF", guarded("潮。\r\n".repeat(900), "潮。\r\n".repeat(900)), [
    "IDENTITY.md surface/over-cap",
  ]],
  ["guardrails without routing beside a store", { ...guarded("Be calm."), ...STORE }, [
    "RULES.md guardrails/no-routing",
  ]],
  ["guardrails with routing", { ...guarded("For last week, read the journal."), ...STORE }, []],
  ["guardrails with no store", guarded("You must never guess."), []],
];
for (const [what, files, expected] of CASES) {
  Deno.test(`validate ${expected.length > 0 ? "advises on" : "accepts"} ${what}`, async () => {
    using box = sandbox({ ...BASE, ...files });
    const { code, stdout, stderr } = await box.run(["validate", "--strict", "--json"]);
    assert.deepEqual([code, stderr], [0, ""]);
    assert.deepEqual(JSON.parse(stdout).findings.map(({ path, rule }) => `${path} ${rule}`), expected);
  });
}
