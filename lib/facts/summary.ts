// Describes facts as text, with the most useful first.
import { abbreviate, plural, printable } from "../base/printable.ts";
import type { Facts } from "./facts.ts";

const KIND_NAMES = { test: "tests", lint: "lint", types: "type check", build: "build" } as const;
const MAX_LINE_CHARS = 120;

const showLine = (text: string): string => printable(abbreviate(text, MAX_LINE_CHARS));

function listPaths(paths: readonly string[], maxItems: number): string {
  const named = paths.slice(0, maxItems).map(showLine).join(", ");
  return paths.length > maxItems ? `${named}${maxItems > 0 ? " and " : ""}${paths.length - maxItems} more` : named;
}

function section(title: string, lines: readonly string[], maxItems: number): string[] {
  if (lines.length === 0) return [];
  const more = lines.length > maxItems ? [`and ${lines.length - maxItems} more`] : [];
  return [`${title}:`, ...[...lines.slice(0, maxItems), ...more].map((line) => `  ${line}`)];
}

/** The last run of each command, latest first, with the number of earlier runs that failed. */
function describeChecks({ checks }: Facts, maxItems: number): string[] {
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
      ? `, then ${plural(changed_since.length, "file")} changed (${listPaths(changed_since, Math.min(maxItems, 3))})`
      : "";
    return `${result}${before}${since}: ${showLine(command)}`;
  });
}

/** No list has more than `maxItems` lines. */
export function describeFacts(facts: Facts, maxItems: number): string[] {
  const { git, files, dirty_before, changed_outside, soul_writes, unread_lines } = facts;
  const listed = (label: string, paths: readonly string[]): string[] =>
    paths.length > 0 ? [`${label}: ${listPaths(paths, Math.min(maxItems, 8))}`] : [];
  const fileLines = files.toSorted((a, b) =>
    Number(a.committed) - Number(b.committed) || Number(a.by === "other") - Number(b.by === "other")
  )
    .map(({ path, change, from, by, committed }) => {
      const notes = [
        from && `from ${showLine(from)}`,
        committed && "committed",
        by === "other" && "not by an edit tool",
      ]
        .filter(Boolean);
      return `${change.padEnd(8)} ${showLine(path)}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
    });
  return [
    git
      ? `${git.branch === null ? "Detached HEAD" : `Branch ${showLine(git.branch)}`} at ${
        git.head?.slice(0, 7) ?? "no commit yet"
      }`
      : "No git: only edit tools' changes are known",
    ...facts.git_error === undefined ? [] : [showLine(facts.git_error)],
    ...section("Checks, latest first", describeChecks(facts, maxItems), maxItems),
    ...files.length > 0
      ? section(`${plural(files.length, "file")} changed`, fileLines, maxItems)
      : ["No files changed"],
    ...section(
      "Commits, latest first",
      (git?.commits ?? []).map(({ hash, subject }) => `${hash.slice(0, 7)} ${showLine(subject)}`).reverse(),
      maxItems,
    ),
    ...listed("Dirty before the session", dirty_before),
    ...listed("Changed between its turns or after it", changed_outside),
    ...listed("Written to the soul", soul_writes),
    ...unread_lines > 0 ? [`${plural(unread_lines, "line")} of the transcript could not be read`] : [],
  ];
}
