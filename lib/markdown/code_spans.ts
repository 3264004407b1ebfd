import { matchAt, matchesOf } from "../base/matches.ts";

const BACKTICKS = /`+/g;

/** For one block's text: where the span that some backticks open ends, or where they do if nothing closes it. */
export function createSpanSkipper(text: string): (start: number, length: number) => number {
  // Knowing the last run of each length saves searching in vain, which would take quadratic time.
  let lastRuns: Map<number, number> | undefined;
  return (start, length) => {
    lastRuns ??= new Map(matchesOf(BACKTICKS, text).map(({ 0: run, index }) => [run.length, index]));
    if ((lastRuns.get(length) ?? 0) <= start) return start + length;
    let run = matchAt(BACKTICKS, text, start + length)!;
    while (run[0].length !== length) run = BACKTICKS.exec(text)!;
    return run.index + length;
  };
}
