import type { Finding } from "../base/finding.ts";
import { matchAt } from "../base/matches.ts";
import { selectorsOf, type Subject } from "./rule.ts";
import { linesOf } from "./subject.ts";

export interface Suppressions {
  covers(finding: Finding): boolean;
}

const DIRECTIVE = /^<!--\s*soul-ignore\s+([^]*?)(?:\s--\s[^]*)?-->$/i;
const MAX_DIRECTIVE_CHARS = 1024;
const REST_OF_LINE_AND_BLANKS = /[^\n]*[\s>]*/y;

/** `<!-- soul-ignore RULE, RULE -- why -->` covers the next line that is neither blank nor another such comment. */
export function findSuppressions(subject: Subject): Suppressions {
  const { text, comments } = subject.document;
  const byLine = new Map<number, Set<string>>();
  let last: { target: number; selectors: Set<string> } | undefined;
  for (const { start, end } of comments) {
    const names = end - start > MAX_DIRECTIVE_CHARS ? undefined : DIRECTIVE.exec(text.slice(start, end))?.[1];
    if (names === undefined) continue;
    const isChained = last !== undefined && start <= last.target;
    const target = last && end < last.target
      ? last.target
      : end + matchAt(REST_OF_LINE_AND_BLANKS, text, end)![0].length;
    last = { target, selectors: isChained ? last!.selectors : new Set() };
    for (const name of names.toLowerCase().split(/[\s,]+/)) last.selectors.add(name);
    byLine.set(subject.derive(linesOf).lineAt(target), last.selectors);
  }
  return {
    covers({ line, rule }: Finding): boolean {
      const selectors = byLine.get(line);
      return selectors !== undefined && selectorsOf(rule).some((name) => selectors.has(name));
    },
  };
}
