import { matchAt, matchesOf } from "../base/matches.ts";

const BACKTICKS = /`+/g;

/**
 * Returns a function that takes a run of backticks in `text`, which is one block, and gives the end of the code span
 * that the run opens. If no run closes the span, it gives the end of the opening run.
 */
export function createSpanSkipper(text: string): (start: number, length: number) => number {
  // Remembering the last run of each length avoids searches that find nothing, which would take quadratic time.
  let lastRuns: Map<number, number> | undefined;
  return (start, length) => {
    lastRuns ??= new Map(matchesOf(BACKTICKS, text).map(({ 0: run, index }) => [run.length, index]));
    if ((lastRuns.get(length) ?? 0) <= start) return start + length;
    let run = matchAt(BACKTICKS, text, start + length)!;
    while (run[0].length !== length) run = BACKTICKS.exec(text)!;
    return run.index + length;
  };
}
