// Lengths are in code points, as people and Loa count characters.

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;
const LINE_OR_SENTENCE_END = /\S(?=[ \t]*\n)|[.!?][*_)"'”’]{0,3}(?=\s)|[。！？]/g;
const WORD_END = /\S(?=\s)/g;
// Look this far past the cut, to see whether the last character kept ends a word or an emoji.
const LOOKAHEAD = 32;

export function countChars(text: string): number {
  return /[\ud800-\udbff]/.test(text) ? text.replace(SURROGATE_PAIR, "_").length : text.length;
}

/** The end of the last match between `floor` and `limit`, or 0. It searches backward from `limit` in growing steps. */
function lastEnd(pattern: RegExp, window: string, floor: number, limit: number): number {
  let best = 0;
  for (let reach = 128, from = limit; best === 0 && from > floor; reach *= 4) {
    from = Math.max(floor, limit - reach);
    pattern.lastIndex = from;
    while (pattern.test(window) && pattern.lastIndex <= limit) best = pattern.lastIndex;
  }
  return best;
}

function lastGraphemeEnd(window: string, limit: number): number {
  const from = Math.max(0, limit - 4 * LOOKAHEAD);
  return from + new Intl.Segmenter().segment(window.slice(from)).containing(limit - from)!.index;
}

/**
 * Cuts `text` to at most `maxChars`. It cuts at the end of a line or sentence if it can, else at the end of a word,
 * else between graphemes. `floor` is where the text's heading ends: a line, sentence or word counts only if it ends
 * later.
 */
export function openingOf(text: string, maxChars: number, floor = 0): string {
  const opening = text.slice(0, 2 * maxChars);
  const limit = countChars(opening) === opening.length ? maxChars : [...opening].slice(0, maxChars).join("").length;
  if (limit >= text.length) return text;
  const window = text.slice(0, limit + LOOKAHEAD);
  const end = lastEnd(LINE_OR_SENTENCE_END, window, floor, limit) || lastEnd(WORD_END, window, floor, limit) ||
    lastGraphemeEnd(window, limit);
  return text.slice(0, end).trimEnd();
}
