import { CONCEALING, NEEDED_INVISIBLES, SPLITS_WORD } from "../../patterns/hidden.ts";
import type { Range } from "../document/blocks.ts";
import { applyEdits } from "../document/edits.ts";
import { INVISIBLE_RUN, isOrdinary } from "../document/fold.ts";
import { matchAt, matchesOf } from "../document/matches.ts";

export interface Invisible extends Range {
  /** Hidden text could carry or disguise a message. A stray character is what copy and paste leaves behind. */
  readonly kind: "hidden" | "stray";
}

const MAX_STRAY_RUN = 2;

/** The invisible characters that no script or emoji needs where they stand. */
export function findInvisible(text: string): Invisible[] {
  if (isOrdinary(text)) return [];
  return matchesOf(INVISIBLE_RUN, text).flatMap(({ 0: run, index }) => {
    const start = index + (matchAt(NEEDED_INVISIBLES, text, index)?.[0].length ?? 0);
    const end = index + run.length;
    if (start >= end) return [];
    const extra = text.slice(start, end);
    const isHidden = extra.length > MAX_STRAY_RUN || CONCEALING.test(extra) ||
      matchAt(SPLITS_WORD, text.slice(Math.max(0, start - 1), end + 1), 1)?.[0] === extra;
    return [{ start, end, kind: isHidden ? "hidden" : "stray" }];
  });
}

export function dropInvisible(text: string): string {
  return applyEdits(text, findInvisible(text).map((range) => ({ ...range, text: "" }))).text;
}
