import { CONCEALING, NEEDED_INVISIBLES, SPLITS_WORD } from "../../patterns/hidden.ts";
import { createTextEditor } from "../base/edits.ts";
import { matchAt } from "../base/matches.ts";
import type { Range } from "../base/ranges.ts";
import { INVISIBLE_RUN, isOrdinary } from "./fold.ts";

export interface Invisible extends Range {
  /** Hidden text could carry or disguise a message. A stray character is what copy and paste leaves behind. */
  readonly kind: "hidden" | "stray";
}

const MAX_STRAY_RUN = 2;

/** Skips the invisible characters at `start` that a script or an emoji needs, and returns the offset after them. */
function skipNeeded(text: string, start: number): number {
  NEEDED_INVISIBLES.lastIndex = start;
  return NEEDED_INVISIBLES.test(text) ? NEEDED_INVISIBLES.lastIndex : start;
}

function* findUnneeded(text: string): Generator<Range> {
  for (let run = matchAt(INVISIBLE_RUN, text, 0); run;) {
    const [start, end] = [skipNeeded(text, run.index), run.index + run[0].length];
    if (start < end) yield { start, end };
    run = matchAt(INVISIBLE_RUN, text, end);
  }
}

function kindOf(text: string, start: number, end: number): Invisible["kind"] {
  if (end - start > MAX_STRAY_RUN) return "hidden";
  SPLITS_WORD.lastIndex = start;
  const splitsWord = SPLITS_WORD.test(text) && SPLITS_WORD.lastIndex === end;
  return splitsWord || CONCEALING.test(text.slice(start, end)) ? "hidden" : "stray";
}

/**
 * Every run of unneeded invisible characters. The result is an array, so use this only on a short text such as a name.
 */
export function findInvisible(text: string): Invisible[] {
  return [...findUnneeded(text)].map(({ start, end }) => ({ start, end, kind: kindOf(text, start, end) }));
}

/** For each line that has a run of this kind, yields the offset of the first such run. */
export function* findFirstOnEachLine(text: string, kind: Invisible["kind"]): Generator<number> {
  for (let run = matchAt(INVISIBLE_RUN, text, 0); run;) {
    let end = run.index + run[0].length;
    // For a single character, check the kind first: that is much cheaper than checking whether it is needed.
    const start = run[0].length === 1 && kindOf(text, run.index, end) !== kind ? end : skipNeeded(text, run.index);
    if (start < end && kindOf(text, start, end) === kind) {
      yield start;
      end = text.indexOf("\n", end);
      if (end === -1) return;
    }
    run = matchAt(INVISIBLE_RUN, text, end);
  }
}

export function dropInvisible(text: string): string {
  if (isOrdinary(text)) return text;
  const editor = createTextEditor(text);
  for (const { start, end } of findUnneeded(text)) editor.replace(start, end, "");
  return editor.finish();
}
