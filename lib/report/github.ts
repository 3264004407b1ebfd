import { type Finding, isError } from "../base/finding.ts";
import { printable } from "../base/printable.ts";
import { describeFinding } from "./text.ts";

const escapeData = (text: string): string => printable(text.replace(/[%\r\n]/g, encodeURIComponent));
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** Workflow commands, which GitHub Actions shows as annotations. */
export function formatGithub(findings: readonly Finding[], asWarnings: boolean): string[] {
  return findings.map((finding) => {
    const { path, line, column, rule } = finding;
    const command = !isError(finding) ? "notice" : asWarnings ? "warning" : "error";
    const properties = `file=${escapeProperty(path)},line=${line},col=${column},title=${escapeProperty(rule)}`;
    return `::${command} ${properties}::${escapeData(describeFinding(finding))}`;
  });
}
