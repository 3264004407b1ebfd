/** Offsets into a document's text; `end` is exclusive. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** The index of the last item whose key is at most `value`, or -1. Keys ascend. */
export function lastAtOrBefore<T>(items: ArrayLike<T>, value: number, keyOf: (item: T) => number): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (keyOf(items[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The range that contains `offset`. The ranges must be sorted and must not overlap. */
export function rangeAt<T extends Range>(ranges: readonly T[], offset: number): T | undefined {
  const range: T | undefined = ranges[lastAtOrBefore(ranges, offset, ({ start }) => start)];
  return range && offset < range.end ? range : undefined;
}

/** Lines count from 1. */
export interface LineIndex {
  lineAt(offset: number): number;
  startOf(line: number): number;
}

export function indexLines(text: string): LineIndex {
  const starts = [0];
  for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return {
    lineAt: (offset) => lastAtOrBefore(starts, offset, (start) => start) + 1,
    startOf: (line) => starts[Math.max(0, line - 1)] ?? text.length,
  };
}
