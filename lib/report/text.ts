import { type Finding, isError } from "../base/finding.ts";
import { plural, printable } from "../base/printable.ts";
import { WARNING_PREFIX } from "../identity/profile/warnings.ts";
import type { Paint } from "./style.ts";
import { describeFinding } from "./wording.ts";

const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\u30fc\uff01-\uff60]/gu;

function columnsOf(text: string): number {
  return [...text.replace(/[\p{M}\u200c\u200d]/gu, "").replace(WIDE, "  ")].length;
}

function formatExcerpt({ line, excerpt }: Finding, paint: Paint): string[] {
  if (!excerpt) return [];
  const [before, after] = [excerpt.before, excerpt.after].map((text) => printable(text.replaceAll("\t", " ")));
  const gutter = String(line).padStart(5);
  return [
    `${paint("dim", `${gutter} |`)} ${before}${after}`,
    `${paint("dim", `${" ".repeat(gutter.length)} |`)} ${" ".repeat(columnsOf(before))}${paint("bold", "^")}`,
  ];
}

/** With `asWarnings`, errors carry Loa's prefix, as they do in warn mode at session start. */
export function formatFindings(findings: readonly Finding[], paint: Paint, asWarnings = false): string[] {
  return findings.flatMap((finding) => {
    const { path, line, column, severity, rule } = finding;
    const isWarning = asWarnings && isError(finding);
    // GitHub Actions obeys a line that starts with two colons.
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
