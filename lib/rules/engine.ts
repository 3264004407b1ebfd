import { type Finding, isError, type Problem } from "../base/finding.ts";
import { rangeAt } from "../base/ranges.ts";
import type { Level } from "../project/settings_schema.ts";
import { redactSecrets } from "../sanitise/secrets/find.ts";
import type { Rule, Subject } from "./rule.ts";
import { linesOf, quote } from "./subject.ts";
import { findSuppressions } from "./suppressions.ts";

/** A rule, and the level that the settings give it. */
export interface ActiveRule {
  readonly rule: Rule;
  readonly level: Level;
}

export interface Checked {
  /** In file order. */
  readonly findings: readonly Finding[];
  /** The findings that a comment suppressed or a level turned off. The audit event still counts them. */
  readonly silenced: readonly Finding[];
}

const MAX_FINDINGS_PER_RULE = 1000;
const STOPPED = `this rule stops here, after ${MAX_FINDINGS_PER_RULE} findings in one file`;

const maskedPath = ({ path }: Subject): string => redactSecrets(path);

export function checkSubject(subject: Subject, rules: readonly ActiveRule[]): Checked {
  const findings: Finding[] = [];
  const silenced: Finding[] = [];
  const titles = new Map<unknown, string>();

  function toFinding({ id, kind, severity }: Rule, level: Level, problem: Problem): Finding {
    const lines = subject.derive(linesOf);
    const offset = problem.offset ?? lines.startOf(problem.line ?? 1);
    const line = lines.lineAt(offset);
    const section = (problem.offset ?? problem.line) === undefined
      ? undefined
      : rangeAt(subject.document.sections, offset);
    if (section && !titles.has(section)) titles.set(section, quote(section.title));
    return {
      path: subject.derive(maskedPath),
      line,
      column: offset - lines.startOf(line) + 1,
      rule: id,
      kind,
      severity: level === "off" ? severity : level,
      message: problem.message,
      section: titles.get(section),
    };
  }

  let overriding: Rule | undefined;
  for (const { rule, level } of rules) {
    if (!rule.roles.includes(subject.role)) continue;
    let [reported, quiet] = [0, 0];
    for (const problem of rule.check(subject)) {
      const finding = toFinding(rule, level, problem);
      if (level === "off" || subject.derive(findSuppressions).covers(finding)) {
        if (quiet++ < MAX_FINDINGS_PER_RULE) silenced.push(finding);
        continue;
      }
      if (rule.standsAlone && level === "error") overriding = rule;
      const isLast = ++reported > MAX_FINDINGS_PER_RULE;
      findings.push(isLast ? { ...finding, message: `${finding.message} (${STOPPED})` } : finding);
      if (isLast) break;
    }
  }
  const isKept = (finding: Finding): boolean =>
    !overriding || finding.rule === overriding.id || (finding.kind === "safety" && isError(finding));
  return {
    findings: findings.filter(isKept).sort((a, b) => a.line - b.line || a.column - b.column),
    silenced: silenced.concat(findings.filter((finding) => !isKept(finding))),
  };
}

/** Gives findings that were made outside the engine the kind and level of their rule, and drops those that are off. */
export function applyLevels(findings: readonly Finding[], rules: readonly ActiveRule[]): Finding[] {
  return findings.flatMap((finding) => {
    const { rule: { kind }, level } = rules.find(({ rule }) => rule.id === finding.rule)!;
    return level === "off" ? [] : [{ ...finding, kind, severity: level }];
  });
}
