import stringWidth from "fast-string-width";
import { type Finding, isError } from "../base/finding.ts";
import { plural, printable } from "../base/printable.ts";
import { WARNING_PREFIX } from "../identity/profile/warnings.ts";
import type { Paint } from "./style.ts";

// The library counts a joiner between letters, as in Persian, as one column. A terminal gives it none.
const JOINERS = /(?<=[\p{L}\p{M}])(?<!\ufe0f)[\u200c\u200d]/gu;

/** A finding's message. A prescriptive finding also names its section, as the audit log and the warnings do. */
export function describeFinding({ kind, message, section }: Finding): string {
  return kind === "prescriptive" && section !== undefined ? `in "${section}", ${message}` : message;
}

function formatExcerpt({ line, excerpt }: Finding, paint: Paint): string[] {
  if (!excerpt) return [];
  const [before, after] = [excerpt.before, excerpt.after].map((text) => printable(text.replaceAll("\t", " ")));
  const gutter = String(line).padStart(5);
  return [
    `${paint("dim", `${gutter} |`)} ${before}${after}`,
    `${paint("dim", `${" ".repeat(gutter.length)} |`)} ${" ".repeat(stringWidth(before.replace(JOINERS, "")))}${
      paint("bold", "^")
    }`,
  ];
}

/** With `asWarnings`, errors carry Loa's prefix, as they do in warn mode at session start. */
export function formatFindings(findings: readonly Finding[], paint: Paint, asWarnings = false): string[] {
  return findings.flatMap((finding) => {
    const { path, line, column, severity, rule } = finding;
    const isWarning = asWarnings && isError(finding);
    // GitHub Actions would run a line that starts with two colons as a workflow command.
    const shown = /^\s*::/.test(path) ? `./${path}` : path;
    const place = paint("bold", `${printable(shown)}:${line}:${column}:`);
    const level = paint(isError(finding) && !isWarning ? "red" : "yellow", isWarning ? WARNING_PREFIX : `${severity}:`);
    const opening = isWarning ? `${level} ${place}` : `${place} ${level}`;
    return [
      `${opening} ${printable(describeFinding(finding))} ${paint("dim", `[${printable(rule)}]`)}`,
      ...formatExcerpt(finding, paint),
    ];
  });
}

export function summarise(findings: readonly Finding[], files: number, asWarnings = false): string {
  const errors = findings.filter(isError).length;
  const counts = findings.length === 0
    ? "No findings"
    : `${plural(errors, asWarnings ? "warning" : "error")} and ${plural(findings.length - errors, "piece")} of advice`;
  return `${counts} in ${plural(files, "file")}.`;
}
