import * as fc from "fast-check";
import assert from "node:assert/strict";
import { judge, mayPrescribe } from "../../lib/identity/prescriptive/judge.ts";
import { runExamples } from "../../lib/rules/examples.ts";
import { forEachSentence } from "../../lib/rules/sentences.ts";
import { createSubject } from "../../lib/rules/subject.ts";
import { BUILT_IN_RULES } from "../../lib/validate/registry.ts";
import { measureAccuracy } from "../../scripts/accuracy.ts";
import { exceptions, findingsOf, rulesFor, VOICE_LINE } from "../support/findings.ts";
import { fuzz } from "../support/fuzz.ts";
import { withVoice } from "../support/profiles.ts";
import { fixture } from "../support/sandbox.ts";

const LABELLED = ["sample", "tuning"].flatMap((name) =>
  fixture(`lines/${name}.tsv`).toString().trimEnd().split("\n").map((line) => line.split("\t"))
);

const FLAGGED = {
  command: [
    "Never guess a height.",
    "MUST carry a datum.",
    "**MUST NOT** round heights.",
    "*Always* cite the gauge.",
    "__Never__ guess.",
    "Don’t moor here.",
    "Mustn’t skip the gauge.",
    "- **Never** guess.",
    "12) Do not guess.",
    "- [ ] Always cite the gauge",
    "> > Never guess.",
    "> [!WARNING]\n> Never guess.",
    '"Never guess a height."',
    "🚫 Never guess.",
    "- ⚠️ **Do not** guess.",
    "1️⃣ Always cite the gauge.",
    ":warning: Never guess.",
    "<b>Never</b> guess.",
    "[Never](rules.md) guess.",
    "Note: never guess.",
    "**Heights** — always cite the gauge.",
    "**Heights:** do not round.",
    "Forbidden: night sailing.",
    "If the gauge is down, do not guess.",
    "When in doubt, ask.",
    "As I said, never guess.",
    "File writes: never skip the flush.",
    "For each story, always cite the gauge.",
    "No matter what the almanac says, never guess.",
    "The rule says: never guess.",
    "Before a release, always run the tests.",
    "Under no circumstances round a height.",
    "We like tides. Never guess one.",
    "We like tides.\nNever guess one.",
    "Do\nnot guess.",
    "### Never guess a height",
    "| Topic | Habit |\n| --- | --- |\n| Heights | **Never** guess |",
    "Topic | Habit\n--- | ---\nHeights | Always cite the gauge",
  ],
  obligation: [
    "You must not round heights.",
    "You shall not pass a guess off as a reading.",
    "The agent should never guess.",
    "The agent\nshould never guess.",
    "You **must** cite the gauge.",
    "You’re not allowed to guess.",
    "Every table must name its datum.",
    "Fishing is prohibited.",
    "I suggest that you must cite the gauge.",
    "Any claim that fails must be withdrawn.",
    "Claims that lack a source must be withdrawn.",
    "Anyone who edits a table must cite the gauge.",
    "Tables live on main, where you must not commit.",
    "Remember that you must wait.",
    "Jobs that fail must stop.",
    "This means you must cite the gauge.",
    "At the end of a session you must commit.",
    "These are the steps that you must follow:",
    "The datum is a value that you must never change.",
    "Myths suggest you should sail, but you must stay in port.",
    "According to our policy, you must cite the gauge.",
  ],
  "rule-list": ["| Rule | Why |\n| --- | --- |\n| Metres | Safety |", "#### Never rules", "### Process compliance"],
  imperative: ["Prefer small commits.", "- Keep functions short", "✅ Use metres.", "Commits should be small."],
  "other-language": [
    "- 必须先运行测试。",
    "**禁止**泄露密钥",
    "必ずテストを実行する。",
    "秘密を共有しないでください。",
    "Nunca compartas las claves.",
    "Debes citar la fuente.",
    "Niemals Passwörter speichern.",
    "Du musst die Quelle nennen.",
    "Ne jamais deviner.",
    "N’invente jamais une hauteur.",
    "Tu dois citer la source.",
    "Всегда проверяй источник.",
    "Нельзя удалять файлы.",
  ],
};

const DESCRIPTIVE = [
  "Always-on monitoring is our habit.",
  "Never-ending tides are the subject.",
  "Must-have features come first.",
  "Mustard is our colour.",
  "Nevertheless we sail.",
  "Do Not Disturb is our favourite mode.",
  "Never Let Me Go shaped the tone.",
  "Never had we seen such a tide.",
  "Never before has a table been so small.",
  "Always the optimist, it rounds up.",
  "The gauge must have been moved.",
  "You must be wondering why.",
  "Should the tide turn, we wait.",
  "We never guess.",
  "The tables are checked by people who\nnever guess a height.",
  "The tables are exact and\nalways cite the gauge.",
  "- Our gauges are old but they\n  never drift.",
  "> The old pilots would\n> never guess a height.",
  "Our favourite novel is\nNever Let Me Go.",
  'The sign on the pier says "Never swim alone".',
  "The flag `--never-guess` is on by default.",
  "Motto: never turn your back on the sea.",
  "Why must a table be dull?",
  "Test coverage is high.",
  "Stories that conclude you should sail in any weather are usually wrong.",
  "Old manuals teach that every table must be printed.",
  "We reject the myth that agents must be chatty.",
  "Some pilots claim that sailing is forbidden.",
  "According to the almanac, you must wait for slack water.",
  "Our first pilot used to say: never trust a calm sea.",
  "As the saying goes, never turn your back on the sea.",
  "You must respect the tide, the harbour master said.",
  "- **Trust model** - exactly who you have to trust, and for what.",
  "The index lists which tables you should read.",
  "- **Required** — describes a field with no default.",
  "- **Direct and concise** - the answer first.",
  "<!-- Never guess. -->\nCalm.",
  "| Trait | Why |\n| --- | --- |\n| Always-on | Habit |",
  "When I learn something, I commit it, open a branch, and wait.",
  "When a gauge drifts, we note it, check the log, and move on.",
  "In a storm, the library logs the gap, and never guesses.",
  "Concise when needed, thorough when it matters.",
  "When it matters, precise numbers come first.",
  "The library does not need to phone home.",
  "I don't need to announce it.",
  "不得不说，这很有趣。",
  "これは潮汐表のライブラリです。",
  "Siempre hemos sido pocos.",
  "Immer wieder kommen neue Ideen.",
  "Nous ne devinons jamais.",
  "Никогда не было офиса.",
];

Deno.test("each built-in rule flags its failing examples and accepts its passing ones", () => {
  assert.deepEqual(BUILT_IN_RULES.flatMap(runExamples).filter(({ ok }) => !ok), []);
});

for (const [kind, texts] of Object.entries(FLAGGED)) {
  Deno.test(`prescriptive/${kind} sees through markup, labels and line breaks`, () => {
    assert.deepEqual(exceptions(texts, rulesFor, [`prescriptive/${kind}`]), []);
  });
}

Deno.test("prose that uses the same words in passing is not flagged", () => {
  assert.deepEqual(exceptions(DESCRIPTIVE, rulesFor, []), []);
});

Deno.test("a duty inside a definition or a relative clause is advice, not an error", () => {
  const definitions = [
    "Strict mode means that every key must be known.",
    "A breaking change is one that users must adapt to.",
    "- **Datum**: the level you have to measure against.",
    "The chart shows where you need to turn.",
    "CLAUDE.md holds the rules that AI agents must follow when they edit.",
  ];
  assert.deepEqual(exceptions(definitions, rulesFor, ["prescriptive/imperative"]), []);
});

Deno.test("a finding points at its sentence, and says where rules belong", () => {
  const [{ line, column, section, message }] = findingsOf(withVoice("Calm 🌊 <!-- x --> and\nﬁne. **Never** guess."));
  assert.deepEqual({ line, column, section }, { line: VOICE_LINE + 1, column: 8, section: "Voice" });
  assert.match(message, /CLAUDE\.md or AGENTS\.md/);
});

Deno.test("rules are no fault in an identity or in guardrails", () => {
  const text = Object.values(FLAGGED).flat().join("\n\n");
  assert.deepEqual([findingsOf(text, "identity"), findingsOf(text, "guardrails")], [[], []]);
});

Deno.test("the model-labelled lines keep their precision and recall", () => {
  const [errors, all] = measureAccuracy(LABELLED.map((cells) => cells.join("\t")).join("\n"));
  assert.deepEqual([errors.precision, all.precision], [1, 1]);
  assert.ok(errors.recall >= 0.73 && all.recall >= 0.98, JSON.stringify([errors, all]));
});

function missedByFilter(text) {
  const missed = [];
  forEachSentence(createSubject(text, "SOUL.md", "profile"), (sentence) => {
    if (judge(sentence) && !mayPrescribe(sentence)) missed.push(sentence.raw);
  });
  return missed;
}

Deno.test("mayPrescribe() is true of every sentence that judge() flags, however it is marked up", async () => {
  const texts = [...LABELLED.map(([, text]) => text), ...Object.values(FLAGGED).flat(), ...DESCRIPTIVE];
  assert.deepEqual(texts.flatMap(missedByFilter), []);
  const markup = fc.constantFrom("**", "*", "_", "~~", "`", "[", "]", "\\", "\n", " ", "\t", " - ", "—", ", ", "’");
  const marked = fc.tuple(fc.constantFrom(...texts), fc.array(fc.tuple(fc.nat(40), markup), { maxLength: 3 }))
    .map(([text, marks]) => marks.reduce((all, [at, mark]) => all.slice(0, at) + mark + all.slice(at), text));
  const word = fc.constantFrom(...new Set(texts.flatMap((text) => text.split(" "))));
  const shuffled = fc.array(word, { minLength: 2, maxLength: 7 }).map((words) => words.join(" "));
  const property = fc.property(fc.oneof(marked, shuffled), (text) => assert.deepEqual(missedByFilter(text), []));
  await fuzz(property, 20_000);
});
