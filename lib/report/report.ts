import type { Finding } from "../base/finding.ts";
import type { ActiveRule } from "../rules/engine.ts";
import { formatGithub } from "./github.ts";
import { formatJson } from "./json.ts";
import { formatLoa } from "./loa.ts";
import type { Paint } from "./style.ts";
import { formatFindings, summarise } from "./text.ts";

export const FORMATS = ["text", "json", "sarif", "github", "loa"] as const;
export type Format = typeof FORMATS[number];

export interface Report {
  readonly ok: boolean;
  readonly files: number;
  readonly findings: readonly Finding[];
  /** The summary of each rule that has a finding. */
  readonly rules: Readonly<Record<string, string>>;
  /** Why each of those rules matters. */
  readonly reasons: Readonly<Record<string, string>>;
}

/** With `asWarnings`, errors are shown as warn mode shows them. */
export async function formatReport(report: Report, format: Format, paint: Paint, asWarnings = false): Promise<string> {
  const { ok, files, findings } = report;
  switch (format) {
    case "text":
      return [...formatFindings(findings, paint, asWarnings), summarise(findings, files, asWarnings)].join("\n");
    case "json":
      return formatJson(report);
    case "sarif":
      return (await import("./sarif.ts")).formatSarif(report);
    case "github":
      return formatGithub(findings, asWarnings && ok).join("\n");
    case "loa":
      return formatLoa(findings, asWarnings && ok).join("\n");
  }
}

export function describeRules(
  findings: readonly Finding[],
  rules: readonly ActiveRule[],
): Pick<Report, "rules" | "reasons"> {
  const ids = new Set(findings.map(({ rule }) => rule));
  const found = rules.map(({ rule }) => rule).filter(({ id }) => ids.has(id));
  return {
    rules: Object.fromEntries(found.map(({ id, summary }) => [id, summary])),
    reasons: Object.fromEntries(found.map(({ id, summary, reason }) => [id, reason ?? summary])),
  };
}
