import { matchAt } from "./matches.ts";
import { lastAtOrBefore, type Range } from "./ranges.ts";

export interface Edit extends Range {
  readonly text: string;
}

/** An edited text that can map each of its offsets back to the original text. */
export interface View {
  readonly text: string;
  sourceOffset(offset: number): number;
}

/** From `offsets[i]` in the edited text onwards, add `distances[i]` to get the offset in the source. */
interface Shifts {
  readonly offsets: Int32Array;
  readonly distances: Int32Array;
}

export interface Editor<Result> {
  /**
   * Replaces a range, and returns the length of the edited text so far. Call it in order of `start`. If two edits
   * overlap, both ranges are replaced by the text of the earlier edit.
   */
  replace(start: number, end: number, text: string): number;
  finish(): Result;
}

// A document can need millions of edits. An edit takes a few bytes in a packed batch, and about 100 as an object.
const EDITS_PER_BATCH = 4096;
const MAX_KNOWN_REPLACEMENTS = 8192;

export function createTextEditor(source: string): Editor<string> {
  const pieces: string[] = [];
  let joined = "";
  let [cursor, length] = [0, 0];
  return {
    replace(start, end, text) {
      if (start >= cursor) {
        if (start > cursor) pieces.push(source.slice(cursor, start));
        if (text !== "") pieces.push(text);
        length += start - cursor + text.length;
        if (pieces.length >= EDITS_PER_BATCH) joined += pieces.splice(0).join("");
      }
      cursor = Math.max(cursor, end);
      return length;
    },
    finish: () => joined + pieces.join("") + source.slice(cursor),
  };
}

export function createViewEditor(view: View): Editor<View> {
  const editor = createTextEditor(view.text);
  const batches: Shifts[] = [];
  const [offsets, distances]: number[][] = [[], []];
  let [cursor, distance] = [0, 0];

  function packBatch(): void {
    batches.push({ offsets: new Int32Array(offsets), distances: new Int32Array(distances) });
    offsets.length = distances.length = 0;
  }

  function sourceOffset(offset: number): number {
    const batch: Shifts | undefined = batches[lastAtOrBefore(batches, offset, ({ offsets }) => offsets[0])];
    return view.sourceOffset(offset + (batch?.distances[lastAtOrBefore(batch.offsets, offset, Number)] ?? 0));
  }

  return {
    replace(start, end, text) {
      const length = editor.replace(start, end, text);
      cursor = Math.max(cursor, end);
      if (cursor - length !== distance) {
        distance = cursor - length;
        offsets.push(length);
        if (distances.push(distance) === EDITS_PER_BATCH) packBatch();
      }
      return length;
    },
    finish() {
      if (offsets.length > 0) packBatch();
      return { text: editor.finish(), sourceOffset };
    },
  };
}

/** Applies edits given in any order. If two overlap, both ranges are replaced by the text of the earlier edit. */
export function applyEdits(source: string, edits: readonly Edit[]): View {
  if (edits.length === 0) return viewOf(source);
  const editor = createViewEditor(viewOf(source));
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) editor.replace(start, end, text);
  return editor.finish();
}

/**
 * Like `replaceAll`, on a view. `pattern` must be global, and `replace` must be pure because its results are cached.
 */
export function replaceInView(view: View, pattern: RegExp, replace: (match: string) => string): View {
  let match = matchAt(pattern, view.text, 0);
  if (!match) return view;
  const editor = createViewEditor(view);
  const known = new Map<string, string>();
  for (; match; match = pattern.exec(view.text)) {
    const found = match[0];
    let text = known.get(found);
    if (text === undefined) {
      text = replace(found);
      if (known.size < MAX_KNOWN_REPLACEMENTS) known.set(found, text);
    }
    if (text !== found) editor.replace(match.index, match.index + found.length, text);
  }
  return editor.finish();
}

/** Removes every match of a global pattern. Most callers never ask for an offset, so those are worked out on demand. */
export function removeInView(view: View, pattern: RegExp): View {
  const text = view.text.replace(pattern, "");
  if (text.length === view.text.length) return view;
  let mapped: View | undefined;
  return { text, sourceOffset: (offset) => (mapped ??= replaceInView(view, pattern, () => "")).sourceOffset(offset) };
}

export function viewOf(text: string): View {
  return { text, sourceOffset: (offset) => offset };
}
