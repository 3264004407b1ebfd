import { matchAt } from "./matches.ts";
import { lastAtOrBefore, type Range } from "./ranges.ts";

export interface Edit extends Range {
  readonly text: string;
}

/** Text made from other text, which still knows where each part came from. */
export interface View {
  readonly text: string;
  sourceOffset(offset: number): number;
}

/** From each of `offsets` in the edited text onwards, the source is the matching one of `distances` further on. */
interface Shifts {
  readonly offsets: Int32Array;
  readonly distances: Int32Array;
}

export interface Editor<Result> {
  /**
   * Takes edits in the order of their starts, and returns the length of the edited text so far. Where two overlap, the
   * earlier one's text stands for both.
   */
  replace(start: number, end: number, text: string): number;
  finish(): Result;
}

// A document can need millions of edits. Packed in batches they take a few bytes each, and as objects a hundred.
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

/** Applies edits given in any order. Where two overlap, the earlier one's text stands for both. */
export function applyEdits(source: string, edits: readonly Edit[]): View {
  if (edits.length === 0) return viewOf(source);
  const editor = createViewEditor(viewOf(source));
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) editor.replace(start, end, text);
  return editor.finish();
}

/** Like `replaceAll`, on a view. `pattern` is global, and `replace` is pure: its answers are reused. */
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
