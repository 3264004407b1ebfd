import { CONCEALING, NEEDED_INVISIBLES, SPLITS_WORD } from "../../patterns/hidden.ts";
import type { Range } from "../document/blocks.ts";
import { createEditor, viewOf } from "../document/edits.ts";
import { INVISIBLE_RUN, isOrdinary } from "../document/fold.ts";
import { matchAt } from "../document/matches.ts";

export interface Invisible extends Range {
  /** Hidden text could carry or disguise a message. A stray character is what copy and paste leaves behind. */
  readonly kind: "hidden" | "stray";
}

const MAX_STRAY_RUN = 2;

/** The first invisible characters from `from` on that no script or emoji needs where they stand. */
function nextUnneeded(text: string, from: number): Range | undefined {
  for (let run = matchAt(INVISIBLE_RUN, text, from); run; run = INVISIBLE_RUN.exec(text)) {
    const start = run.index + (matchAt(NEEDED_INVISIBLES, text, run.index)?.[0].length ?? 0);
    const end = run.index + run[0].length;
    if (start < end) return { start, end };
  }
}

function kindOf(text: string, { start, end }: Range): Invisible["kind"] {
  if (end - start > MAX_STRAY_RUN) return "hidden";
  const run = text.slice(start, end);
  const splitsWord = SPLITS_WORD.test((text[start - 1] ?? "") + run + (text[end] ?? ""));
  return splitsWord || CONCEALING.test(run) ? "hidden" : "stray";
}

/** All of them at once, which suits a short text such as a name. */
export function findInvisible(text: string): Invisible[] {
  const found: Invisible[] = [];
  for (let range = nextUnneeded(text, 0); range; range = nextUnneeded(text, range.end)) {
    found.push({ ...range, kind: kindOf(text, range) });
  }
  return found;
}

/** Where the first of a kind stands on each line that has one. */
export function* findFirstOnEachLine(text: string, kind: Invisible["kind"]): Generator<number> {
  for (let range = nextUnneeded(text, 0); range;) {
    const isWanted = kindOf(text, range) === kind;
    if (isWanted) yield range.start;
    const from = isWanted ? text.indexOf("\n", range.end) : range.end;
    range = from === -1 ? undefined : nextUnneeded(text, from);
  }
}

export function dropInvisible(text: string): string {
  if (isOrdinary(text)) return text;
  const editor = createEditor(viewOf(text));
  for (let range = nextUnneeded(text, 0); range; range = nextUnneeded(text, range.end)) {
    editor.replace(range.start, range.end, "");
  }
  return editor.finish().text;
}
