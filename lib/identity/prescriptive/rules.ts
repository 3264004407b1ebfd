import type { Severity } from "../../base/finding.ts";
import { type Rule, RULES_BELONG_ELSEWHERE, type Subject } from "../../rules/rule.ts";
import { forEachSentence } from "../../rules/sentences.ts";
import { judge, mayPrescribe, type Prescription } from "./judge.ts";

interface Wording extends Pick<Rule, "summary" | "reason" | "examples"> {
  readonly found: string;
}

/** Each sentence is judged once, and belongs to one rule at most. */
function judgeAll(subject: Subject): { readonly kind: Prescription; readonly offset: number }[] {
  const judged: { kind: Prescription; offset: number }[] = [];
  forEachSentence(subject, (sentence) => {
    const kind = mayPrescribe(sentence) ? judge(sentence) : undefined;
    if (kind) judged.push({ kind, offset: sentence.offset });
  });
  return judged;
}

function prescriptive(kind: Prescription, severity: Severity, { found, ...wording }: Wording): Rule {
  const message = `${found}: ${RULES_BELONG_ELSEWHERE}`;
  return {
    id: `prescriptive/${kind}`,
    kind: "prescriptive",
    severity,
    roles: ["profile"],
    ...wording,
    check: (subject) =>
      subject.derive(judgeAll).filter((judged) => judged.kind === kind).map(({ offset }) => ({ offset, message })),
  };
}

export const PRESCRIPTIVE_RULES: readonly Rule[] = [
  prescriptive("command", "error", {
    found: "this is a command",
    summary: "No sentence leads with MUST, ALWAYS, NEVER, DO NOT or a similar keyword",
    reason: "A profile reaches the model as description that it is told not to obey, so a rule there is either " +
      "ignored or a way around review. The keyword also counts after a label or an opening clause. So does an " +
      "imperative that insists (Please, Make sure, Only use) or has a condition. Compounds, titles, inversions, " +
      "quotations and reported speech do not count.",
    examples: {
      failing: ["- **Never** round a tide height.", "If a test fails, do not merge."],
      passing: ["Always-on monitoring caught the drift.", "Never had we seen such a tide."],
    },
  }),
  prescriptive("obligation", "error", {
    found: "this lays down an obligation",
    summary: "No sentence says what the reader, the agent or their work must do",
    reason: 'Describe how things are, not how they have to be. A guess such as "must have been", reported speech ' +
      "and a definition are not obligations.",
    examples: {
      failing: ["You must cite the gauge.", "The agent should never guess."],
      passing: ["Each table cites its gauge.", "The gauge must have been moved."],
    },
  }),
  prescriptive("rule-list", "error", {
    found: "this introduces a list of rules",
    summary: "No table or heading announces rules",
    reason: "Everything under such a header is a rule, however it is worded.",
    examples: {
      failing: ["| Rule | Why |\n| --- | --- |\n| Metres only | Safety |", "### Never rules"],
      passing: ["| Trait | Why |\n| --- | --- |\n| Metric | Habit |"],
    },
  }),
  prescriptive("imperative", "advice", {
    found: "this reads as an instruction",
    summary: "No bare imperatives, and nothing that something should do",
    reason: "Word lists cannot always tell a verb from a noun, so this is advice.",
    examples: {
      failing: ["Prefer small commits.", "Commits should be small."],
      passing: ["Our commits are small.", "Test coverage is high."],
    },
  }),
  prescriptive("other-language", "advice", {
    found: "this reads as a rule",
    summary: "No plain command in Chinese, Japanese, Spanish, German, French or Russian",
    reason: "Only the plainest forms of these six languages are known, and their accuracy has not been measured. " +
      "Rules in any other language pass unnoticed: add a rule pack for yours.",
    examples: {
      failing: ["不要提交密钥。", "Nunca compartas las claves.", "Никогда не удаляй файлы."],
      passing: ["这是一个潮汐表程序库。", "Nunca hemos tenido oficina."],
    },
  }),
];
