// Tries many patterns, each anchored at a line's start, in one pass over a text instead of one pass each.
import { matchAt } from "../../document/matches.ts";

/** Where each match of a pattern ends. A pattern with no match has no entry. */
export type Matches = ReadonlyMap<RegExp, readonly number[]>;

/** One source that matches where any of them does. Back references are renumbered. */
function anyOf(patterns: readonly RegExp[]): string {
  let groups = 0;
  return patterns.map(({ source }) => {
    const moved = source.replace(/\\(.)/g, (escape, next) => /[1-9]/.test(next) ? `\\${+next + groups}` : escape);
    groups += source.replace(/\\.|\[(?:\\.|[^\]])*\]/g, "_").match(/\((?!\?)/g)?.length ?? 0;
    return moved.replace(/^\^/, "");
  }).join("|");
}

/** The patterns are multiline, with no named group. They are compiled on first use. */
export function combinePatterns(patterns: readonly RegExp[]): (text: string) => Matches {
  let any: RegExp | undefined;
  let sticky: RegExp[] | undefined;
  return (text) => {
    any ??= new RegExp(`^(?:${anyOf(patterns)})`, "gm");
    sticky ??= patterns.map(({ source }) => new RegExp(source, "my"));
    const matches = new Map<RegExp, number[]>();
    for (let hit = matchAt(any, text, 0); hit; hit = matchAt(any, text, hit.index + 1)) {
      for (let index = 0; index < sticky.length; index++) {
        sticky[index].lastIndex = hit.index;
        if (!sticky[index].test(text)) continue;
        const ends = matches.get(patterns[index]) ?? [];
        if (hit.index >= (ends.at(-1) ?? 0)) ends.push(sticky[index].lastIndex);
        matches.set(patterns[index], ends);
      }
    }
    return matches;
  };
}
