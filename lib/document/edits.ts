import type { Range } from "./blocks.ts";
import { lastAtOrBefore } from "./positions.ts";

export interface Edit extends Range {
  readonly text: string;
}

/** Text made from other text, which still knows where each part came from. */
export interface View {
  readonly text: string;
  sourceOffset(offset: number): number;
}

/** Applies edits given in any order. Where two overlap, the earlier one's text stands for both. */
export function applyEdits(source: string, edits: readonly Edit[]): View {
  if (edits.length === 0) return { text: source, sourceOffset: (offset) => offset };
  const shifts: { readonly from: number; readonly by: number }[] = [];
  let text = "";
  let cursor = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start >= cursor) text += source.slice(cursor, edit.start) + edit.text;
    cursor = Math.max(cursor, edit.end);
    const by = cursor - text.length;
    if (by !== (shifts.at(-1)?.by ?? 0)) shifts.push({ from: text.length, by });
  }
  return {
    text: text + source.slice(cursor),
    sourceOffset: (offset) => offset + (shifts[lastAtOrBefore(shifts, offset, ({ from }) => from)]?.by ?? 0),
  };
}

/** Like `replaceAll`, on a view. `pattern` is global. */
export function replaceInView(view: View, pattern: RegExp, replace: (match: string) => string): View {
  const edits: Edit[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(view.text); match; match = pattern.exec(view.text)) {
    const text = replace(match[0]);
    if (text !== match[0]) edits.push({ start: match.index, end: match.index + match[0].length, text });
  }
  if (edits.length === 0) return view;
  const next = applyEdits(view.text, edits);
  return { text: next.text, sourceOffset: (offset) => view.sourceOffset(next.sourceOffset(offset)) };
}

export function viewOf(text: string): View {
  return applyEdits(text, []);
}
