// Measures the prescriptive rules on labelled lines: "rule" or "descriptive", a tab, one line of Markdown.
import { PRESCRIPTIVE_RULES } from "../lib/identity/prescriptive/rules.ts";
import { checkSubject } from "../lib/rules/engine.ts";
import { createSubject } from "../lib/rules/subject.ts";

export interface Verdict {
  readonly line: string;
  readonly isRule: boolean;
  readonly found: "error" | "advice" | "nothing";
}

export interface Score {
  readonly precision: number;
  readonly recall: number;
}

const RULES = PRESCRIPTIVE_RULES.map((rule) => ({ rule, level: rule.severity }));

export function judgeLines(tsv: string): Verdict[] {
  return tsv.trimEnd().split("\n").map((row) => {
    const [label, line] = row.split("\t");
    const { findings } = checkSubject(createSubject(`## Voice\n\n${line}\n`, "SOUL.md", "profile"), RULES);
    const found = findings.some(({ severity }) => severity === "error") ? "error" : findings[0]?.severity ?? "nothing";
    return { line, isRule: label === "rule", found };
  });
}

export function score(verdicts: readonly Verdict[], counted: readonly Verdict["found"][]): Score {
  const flagged = verdicts.filter(({ found }) => counted.includes(found));
  const right = flagged.filter(({ isRule }) => isRule).length;
  return { precision: right / flagged.length, recall: right / verdicts.filter(({ isRule }) => isRule).length };
}
