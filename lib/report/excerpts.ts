import { applyEdits } from "../base/edits.ts";
import type { Finding } from "../base/finding.ts";
import { secretsOf } from "../rules/builtin/safety.ts";
import type { Subject } from "../rules/rule.ts";
import { linesOf } from "../rules/subject.ts";

const BEFORE_CHARS = 40;
const AFTER_CHARS = 100;

/** Adds the surrounding source text to each finding. Secrets are masked even if the secret rule is turned off. */
export function withExcerpts(subject: Subject, findings: readonly Finding[]): Finding[] {
  if (findings.length === 0) return [];
  const source = subject.document.text;
  const masks = subject.derive(secretsOf)
    .map(({ start, end }) => ({ start, end, text: source.slice(start, end).replace(/[^\n]/g, "*") }));
  const { text } = applyEdits(source, masks);
  const lines = subject.derive(linesOf);
  return findings.map((finding) => {
    const start = lines.startOf(finding.line);
    const at = start + finding.column - 1;
    const from = Math.max(start, at - BEFORE_CHARS);
    const [rest] = text.slice(at, at + AFTER_CHARS + 1).split("\n");
    const before = (from > start ? "…" : "") + text.slice(from, at);
    const after = rest.length > AFTER_CHARS ? `${rest.slice(0, AFTER_CHARS)}…` : rest;
    if (/^[-\s]*$/.test(before + after)) return finding;
    return { ...finding, excerpt: { before: before.toWellFormed(), after: after.toWellFormed() } };
  });
}
