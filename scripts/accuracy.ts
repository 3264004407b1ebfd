// Prints the precision and recall of the prescriptive rules. Usage: accuracy.ts [FILE]. Each line of the file has the
// label "rule" or "descriptive", a tab, and one line of Markdown.
import { readFileSync } from "node:fs";
import process from "node:process";
import { type Finding, isError } from "../lib/base/finding.ts";
import { PRESCRIPTIVE_RULES } from "../lib/identity/prescriptive/rules.ts";
import { checkSubject } from "../lib/rules/engine.ts";
import { createSubject } from "../lib/rules/subject.ts";

const LINES = new URL("../tests/fixtures/lines/held-out.tsv", import.meta.url);
const RULES = PRESCRIPTIVE_RULES.map((rule) => ({ rule, level: rule.severity }));

export interface Score {
  readonly counting: string;
  readonly precision: number;
  readonly recall: number;
}

export function measureAccuracy(tsv: string): Score[] {
  const lines = tsv.trimEnd().split("\n").map((row) => {
    const [label, line] = row.split("\t");
    const { findings } = checkSubject(createSubject(`## Voice\n\n${line}\n`, "SOUL.md", "profile"), RULES);
    return { isRule: label === "rule", findings };
  });
  const score = (counting: string, isCounted: (finding: Finding) => boolean): Score => {
    const flagged = lines.filter(({ findings }) => findings.some(isCounted));
    const right = flagged.filter(({ isRule }) => isRule).length;
    return { counting, precision: right / flagged.length, recall: right / lines.filter(({ isRule }) => isRule).length };
  };
  return [score("Errors", isError), score("Errors and advice", () => true)];
}

if (import.meta.main) {
  for (const { counting, precision, recall } of measureAccuracy(readFileSync(process.argv[2] ?? LINES, "utf8"))) {
    console.log(`${counting}: precision ${precision.toFixed(2)}, recall ${recall.toFixed(2)}`);
  }
}
