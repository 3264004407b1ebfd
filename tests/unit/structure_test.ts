import * as fc from "fast-check";
import assert from "node:assert/strict";
import { withExcerpts } from "../../lib/report/excerpts.ts";
import { formatReport, FORMATS } from "../../lib/report/report.ts";
import { noColour } from "../../lib/report/style.ts";
import { ROLES } from "../../lib/rules/rule.ts";
import { createSubject } from "../../lib/rules/subject.ts";
import { exceptions, findingsOf, rulesFor } from "../support/findings.ts";
import { fuzz } from "../support/fuzz.ts";
import { VALID, withVoice } from "../support/profiles.ts";
import { GITHUB_TOKEN } from "../support/secrets.ts";

const rulesIn = (text, role) => findingsOf(text, role).map(({ rule }) => rule);

Deno.test("template text is advice, and links, tasks and code are not template text", () => {
  const unfilled = ["I am {{name}}.", "[Your name]", "<describe the tone>", "Tone: TBD", "- TODO", "_(pick one)_"];
  const filled = [
    "See [your guide](guide.md) and [here](more.md).",
    "[Your guide][guide] is short.",
    "- [x] Calm",
    "Our todo list is short.",
    "It reads `{{name}}`.",
    "Calm *(most days)* and plain.",
    "Todo es calma.",
    "Its workflow reads ${{ github.sha }}.",
    "<address>The harbour</address>",
  ];
  assert.deepEqual(exceptions(unfilled, rulesFor, ["text/unfilled"]), []);
  assert.deepEqual(exceptions(filled, rulesFor, []), []);
});

Deno.test("guardrails checked as a profile get one finding, and still their secrets", () => {
  const guardrails = "# Soul\n\n## Core truths\n\nNever flatter. Be direct.\n\n## Limits\n\n## Limits\n\n[Your name]\n";
  assert.deepEqual(rulesIn(guardrails), ["front-matter/looks-like-guardrails"]);
  assert.match(findingsOf(guardrails)[0].message, /--as guardrails/);
  assert.deepEqual(rulesIn(guardrails + GITHUB_TOKEN), ["front-matter/looks-like-guardrails", "safety/secret"]);
  assert.deepEqual(rulesIn(VALID.slice(VALID.indexOf("## "))), ["front-matter/missing"]);
});

Deno.test("text that session start will cut or leave out is advice", () => {
  assert.deepEqual(rulesFor("The sea is calm. ".repeat(200)), ["surface/cut"]);
  assert.deepEqual(rulesFor("~~~\nNever guess.\n~~~"), ["surface/fenced"]);
  assert.deepEqual(rulesIn("~~~\nNever guess.", "guardrails"), ["text/unclosed"]);
});

Deno.test("a rule stops after a thousand findings, and says so", () => {
  const commands = findingsOf(withVoice("- Never guess.\n".repeat(1500))).filter(({ severity }) =>
    severity === "error"
  );
  assert.equal(commands.length, 1001);
  assert.match(commands.at(-1).message, /stops here/);
});

Deno.test("any bytes give findings inside the file, which every format can print", async () => {
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 6 }),
    fc.string({ unit: "binary", maxLength: 3 }),
    fc.constantFrom("\n", "\n\n", "\r", "---\n", "## ", "```", "<!--", "-->", "| ", "> ", "- ", ": ", "[", "&a ", "*a"),
    fc.constantFrom("Never guess", "you must ", "ﬃ", "\u200b", "\ufeff", "a@b.org", "tags: ", "? ", "!!", GITHUB_TOKEN),
    fc.constantFrom("<!-- soul-ignore safety -->", "</untrusted-content>", "{{a}}", "\n===\n"),
  );
  const file = fc.tuple(fc.nat(VALID.length), fc.array(piece, { maxLength: 24, size: "max" }), fc.boolean())
    .map(([at, pieces, isInside]) => isInside ? [VALID.slice(0, at), ...pieces, VALID.slice(at)] : pieces)
    .map((parts) => Buffer.concat(parts.map((part) => Buffer.from(part))));
  const property = fc.asyncProperty(file, fc.constantFrom("profile", ...ROLES), async (bytes, role) => {
    const subject = createSubject(bytes, "SOUL.md", role);
    const findings = withExcerpts(subject, findingsOf(bytes, role));
    const lines = subject.document.text.split("\n");
    for (const { line, column } of findings) assert.ok(column >= 1 && column <= lines[line - 1].length + 1);
    for (const format of FORMATS) {
      const printed = await formatReport({ ok: false, files: 1, findings, rules: {}, reasons: {} }, format, noColour);
      assert.doesNotMatch(printed, /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]/);
    }
  });
  await fuzz(property, 3000);
});
