// Facts in words, the most telling first.
import { abbreviate, plural, printable } from "../base/printable.ts";
import type { Facts } from "./facts.ts";

const KIND_NAMES = { test: "tests", lint: "lint", types: "type check", build: "build" } as const;
const MAX_LINE_CHARS = 120;

const shown = (text: string): string => printable(abbreviate(text, MAX_LINE_CHARS));

function listPaths(paths: readonly string[], most: number): string {
  const named = paths.slice(0, most).map(shown).join(", ");
  return paths.length > most ? `${named}${most > 0 ? " and " : ""}${paths.length - most} more` : named;
}

function section(title: string, lines: readonly string[], most: number): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > most ? [`and ${lines.length - most} more`] : [];
  return [`${title}:`, ...[...lines.slice(0, most), ...more].map((line) => `  ${line}`)];
}

/** The last run of each command, latest first, with what came of the runs before it. */
function describeChecks({ checks }: Facts, most: number): string[] {
  const latest = new Map<string, { check: Facts["checks"][number]; failures: number }>();
  for (const check of checks) {
    const key = `${check.kind} ${check.command}`;
    const earlier = latest.get(key);
    latest.delete(key);
    latest.set(key, { check, failures: (earlier?.failures ?? 0) + Number(earlier?.check.outcome === "failed") });
  }
  return [...latest.values()].reverse().map(({ check: { kind, outcome, command, changed_since }, failures }) => {
    const result = `${KIND_NAMES[kind]} ${outcome === "unknown" ? "ran, outcome unknown" : outcome}`;
    const before = failures > 0 ? ` after ${plural(failures, "failed run")}` : "";
    const since = changed_since.length > 0
      ? `, then ${plural(changed_since.length, "file")} changed (${listPaths(changed_since, Math.min(most, 3))})`
      : "";
    return `${result}${before}${since}: ${shown(command)}`;
  });
}

/** No list has more than `most` lines. */
export function describeFacts(facts: Facts, most: number): string[] {
  const { git, files, dirty_before, changed_outside, soul_writes, unread_lines } = facts;
  const listed = (label: string, paths: readonly string[]): string[] =>
    paths.length > 0 ? [`${label}: ${listPaths(paths, Math.min(most, 8))}`] : [];
  const fileLines = files.toSorted((a, b) =>
    Number(a.committed) - Number(b.committed) || Number(a.by === "other") - Number(b.by === "other")
  )
    .map(({ path, change, from, by, committed }) => {
      const notes = [from && `from ${shown(from)}`, committed && "committed", by === "other" && "not by an edit tool"]
        .filter(Boolean);
      return `${change.padEnd(8)} ${shown(path)}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
    });
  return [
    git
      ? `${git.branch === null ? "Detached HEAD" : `Branch ${shown(git.branch)}`} at ${
        git.head?.slice(0, 7) ?? "no commit yet"
      }`
      : "No git: only edit tools' changes are known",
    ...facts.git_error === undefined ? [] : [shown(facts.git_error)],
    ...section("Checks, latest first", describeChecks(facts, most), most),
    ...files.length > 0 ? section(`${plural(files.length, "file")} changed`, fileLines, most) : ["No files changed"],
    ...section(
      "Commits, latest first",
      (git?.commits ?? []).map(({ hash, subject }) => `${hash.slice(0, 7)} ${shown(subject)}`).reverse(),
      most,
    ),
    ...listed("Dirty before the session", dirty_before),
    ...listed("Changed between its turns or after it", changed_outside),
    ...listed("Written to the soul", soul_writes),
    ...unread_lines > 0 ? [`${plural(unread_lines, "line")} of the transcript could not be read`] : [],
  ];
}
