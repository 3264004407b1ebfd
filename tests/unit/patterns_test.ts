import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { NO_DEADLINE, startDeadline } from "../../lib/base/deadline.ts";
import { DEFAULT_ORIGIN } from "../../lib/project/location.ts";
import { loadRuleFiles } from "../../lib/rules/patterns/files.ts";
import { compilePattern } from "../../lib/rules/patterns/matcher.ts";
import { findingsOf } from "../support/findings.ts";
import { VALID } from "../support/profiles.ts";
import { sandbox } from "../support/sandbox.ts";

const raw = String.raw;
const PLACE = { path: "p.txt", line: 7 };
const find = (pattern, plain) => [...compilePattern(pattern, PLACE, NO_DEADLINE).find({ plain })];

/** A pattern, a text that Python's `re` finds it in with IGNORECASE and MULTILINE, and one that it does not. */
const PYTHON = [
  [raw`^\s*(?:\*\*|__)?\s*must\b`, "a\n**MUST** go", "Mustard"],
  [raw`\bcaf\b`, "caf-é", "café"],
  [raw`\bнет\b`, "да, НЕТ.", "монета"],
  [raw`\b禁止\b`, "禁止。", "禁止泄露"],
  [raw`^\w+\s\d$`, "é\u2003٣", "é-3"],
  [raw`\b\w+ \w+\b$`, "é ж", "é ж."],
  [raw`(?P<word>a)(?#why)b`, "ab", "a b"],
  [raw`\Aa`, "a", "b\na"],
  [raw`a\Z`, "b\na", "a\nb"],
  [raw`(?x) do \s+ not  # why`, "do  not", "donot"],
  [raw`(?s)a.b`, "a\nb", "ab"],
  [raw`a.b`, "a-b", "a\nb"],
  [raw`(?-i:MUST) go`, "MUST GO", "must go"],
  [raw`^a{,2}b`, "aab", "aaab"],
  [raw`^a{,}b`, "aaab", "a{,}b"],
  [raw`a{b}`, "a{b}", "ab"],
  [raw`[]a]x`, "]x", "bx"],
  [raw`[[:a]x`, ":x", "bx"],
  [raw`[^\W_]x`, "éx", "_x"],
  [raw`a[^\S\n]b`, "a\tb", "a\nb"],
  [raw`\u00e9\x61\142`, "éab", "eab"],
  [raw`(?<!not )\bfair\b`, "so fair", "not fair"],
  [raw`(?<=\bso )fair`, "so fair", "also fair"],
  [raw`\b(?:\bmust|shall)\b\s*\b`, "must", "mustard"],
  [raw`\b^must`, "must", "a must"],
  [raw`\b\Amust`, "must", "a\nmust"],
  [raw`(?a)\bcaf\b`, "café", "cafe"],
  [raw`a(?:\01|[\x01]|b)\b`, "ab", "a"],
  [raw`(?a)^\w$`, "e", "é"],
  [raw`^[\x00-\x7f]{3}\b`, "a b", "a"],
];

Deno.test("a pattern matches what it does in Python", () => {
  const wrong = PYTHON.filter(([pattern, yes, no]) => find(pattern, yes).length === 0 || find(pattern, no).length > 0);
  assert.deepEqual(wrong, []);
});

Deno.test("a pattern's own letters are folded as the text is", () => {
  const cases = [["禁止：", "禁止："], ["禁止[：，]", "禁止，"], [raw`\bwait…?$`, "wait…"], ["cafe\u0301", "café"], [
    "（a）",
    "（a）",
  ]];
  assert.deepEqual(cases.filter(([pattern, text]) => find(pattern, text.normalize("NFKC")).length === 0), []);
});

Deno.test("a pattern that cannot be used says why, and where it stands", () => {
  const cases = [
    ["a(?=b)", /lookahead/],
    [raw`(a)\1`, /backreference/],
    ["(?P<n>a)(?P=n)", /backreference/],
    ["(?>a)", /atomic/],
    ["a++", /possessive/],
    [raw`a\B`, /\\B/],
    [raw`(?<!not\b) fair`, /end of a lookbehind/],
    [raw`(?<!a\b|bc)-`, /end of a lookbehind/],
    [raw`(?<!(?:a\b))-`, /end of a lookbehind/],
    [raw`\ba(?<!$)`, /inside of a lookbehind/],
    ["a)", /closes nothing/],
    ["a\\", /backslash/],
    ["*a", /repetition/],
    ["[z-a]", /range/],
    [raw`\q`, /escape/],
    ["a|", /empty text/],
    ["(?:abcd){1000}", /too large/],
    ["a".repeat(5000), /longer/],
  ];
  for (const [pattern, message] of cases) {
    assert.throws(
      () => find(pattern, ""),
      (error) => message.test(error.message) && /p\.txt:7/.test(error.message),
      pattern,
    );
  }
});

Deno.test("a match is found once a line, at its first visible character", () => {
  assert.deepEqual(find(raw`^\s*must\b`, "é ж\n\n  must must\nmust"), [7, 17]);
});

Deno.test("the edge of a window neither hides a match nor makes one", () => {
  const long = `go${" a".repeat(509)} end`;
  const edges = [2050, 8192 - 2050, 8192];
  for (const at of edges.flatMap((edge) => [-1000, -400, -4, -2, -1, 0, 1, 2].map((by) => edge + by))) {
    const around = (text) => "-".repeat(at) + text + "-".repeat(3000);
    assert.deepEqual(find(raw`\bnever\b`, around("never")), [at]);
    assert.deepEqual(find(raw`\bgo( a)+ end\b`, around(long)), [at]);
    assert.deepEqual(find(raw`(?<=not )fair`, around("not fair")), [at + 4]);
    assert.deepEqual(find(raw`^never|never$|\Anever|never\Z|(?<!-)never`, around("never")), []);
    assert.deepEqual(find(raw`[^-🌊]`, around("🌊🌊🌊")), []);
  }
});

Deno.test("patterns stop when their time is used up", () => {
  assert.throws(() => compilePattern("a", PLACE, startDeadline(0)), /p\.txt:7.*fewer or simpler/);
});

Deno.test("the stock file is passed over only while it is unchanged and only the default", async () => {
  const stock = "^plain\n";
  const stockHash = createHash("sha256").update(stock).digest("hex");
  const cases = [
    [stock, DEFAULT_ORIGIN, 0],
    [stock.replace("\n", "\r\n"), DEFAULT_ORIGIN, 0],
    [`${stock}# Ours\n`, DEFAULT_ORIGIN, 1],
    [stock, "rules.files", 1],
  ];
  for (const [text, origin, count] of cases) {
    using box = sandbox({ "p.txt": text }, { git: false });
    const rules = await loadRuleFiles(
      [{ path: box.path("p.txt"), shown: "p.txt", origin }],
      [],
      NO_DEADLINE,
      stockHash,
    );
    assert.equal(findingsOf(VALID, "profile", rules).length, count);
  }
});
