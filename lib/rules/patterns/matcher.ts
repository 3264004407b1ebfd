import { RE2JS } from "re2js";
import type { Deadline } from "../../base/deadline.ts";
import { type ErrorPlace, messageOf, SoulError } from "../../base/errors.ts";
import { BOUNDARY, markBoundaries, translatePython } from "./python.ts";

export interface Pattern {
  readonly place: ErrorPlace;
  /** The offsets of the pattern's matches, at most one for each line. */
  find(text: Searchable): Generator<number>;
}

/** A text to search. `marked` caches a copy with its word boundaries marked, for the patterns that need one. */
export interface Searchable {
  readonly plain: string;
  marked?: string;
}

const MAX_PATTERN_CHARS = 4096;
const MAX_INSTRUCTIONS = 3000;
// Text is searched in windows of this size, so that the deadline is checked often enough.
const WINDOW_CHARS = 8192;
// Room for a match of 1,024 characters with a boundary mark beside each.
const OVERLAP_CHARS = 2050;
const LOW_SURROGATE = /[\udc00-\udfff]/;

function requireTime({ hasPassed, budgetMs }: Deadline, place: ErrorPlace): void {
  if (!hasPassed()) return;
  throw new SoulError("settings", `the project's patterns took over ${budgetMs} ms: use fewer or simpler ones`, place);
}

function* search(program: RE2JS, text: string, checkDeadline: () => void): Generator<number> {
  for (let from = 0; from < text.length;) {
    checkDeadline();
    // The window starts before `from`, so that ^, \A and lookbehinds see what comes before.
    const base = Math.max(0, from - OVERLAP_CHARS);
    const end = Math.min(text.length, from + WINDOW_CHARS);
    const window = text.slice(base, end);
    const matcher = program.matcher(window);
    const limit = end === text.length ? end : end - OVERLAP_CHARS;
    // A match that starts in the overlap is left to the next window, which sees how it ends.
    while (from < limit && matcher.find(from - base) && base + matcher.start() < limit) {
      // A leading \s* may have matched blank lines, so report the first visible character instead.
      const start = base + matcher.start() + Math.max(0, matcher.group()!.search(/[^\s\x01]/));
      yield start;
      from = text.indexOf("\n", start) + 1 || text.length;
      checkDeadline();
    }
    from = Math.max(from, limit);
    if (LOW_SURROGATE.test(text[from] ?? "")) from++;
  }
}

/** Case is ignored and ^ and $ match at each line, as in Loa. Throws a settings error that names `place`. */
export function compilePattern(written: string, place: ErrorPlace, deadline: Deadline): Pattern {
  requireTime(deadline, place);
  let program: RE2JS;
  let needsBoundaries: boolean;
  try {
    if (written.length > MAX_PATTERN_CHARS) throw new Error(`it is longer than ${MAX_PATTERN_CHARS} characters`);
    const translated = translatePython(written.normalize("NFC"));
    needsBoundaries = translated.needsBoundaries;
    program = RE2JS.compile(translated.source, RE2JS.CASE_INSENSITIVE | RE2JS.MULTILINE | RE2JS.LOOKBEHINDS);
    if (program.programSize() > MAX_INSTRUCTIONS) throw new Error("it is too large: split it, or repeat less");
    if (program.test("")) throw new Error("it matches empty text, so it would flag everything");
  } catch (cause) {
    // RE2 quotes the translation, which is not what the user wrote.
    const reason = messageOf(cause).replace(/^error parsing regexp: |: `[^]*/g, "");
    throw new SoulError("settings", `cannot use this pattern: ${reason}`, { ...place, cause });
  }
  return {
    place,
    *find(searchable) {
      const text = needsBoundaries ? searchable.marked ??= markBoundaries(searchable.plain) : searchable.plain;
      let marks = 0;
      let nextMark = text.indexOf(BOUNDARY);
      for (const start of search(program, text, () => requireTime(deadline, place))) {
        for (; nextMark !== -1 && nextMark < start; nextMark = text.indexOf(BOUNDARY, nextMark + 1)) marks++;
        yield start - marks;
      }
    },
  };
}
