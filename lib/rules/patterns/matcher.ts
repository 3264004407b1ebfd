import { RE2JS } from "re2js";
import type { Deadline } from "../../base/deadline.ts";
import { type ErrorPlace, messageOf, SoulError } from "../../base/errors.ts";
import { BOUNDARY, markBoundaries, translatePython } from "./python.ts";

export interface Pattern {
  readonly place: ErrorPlace;
  /** Where it matches in a text, once a line at most. */
  find(text: Searchable): Generator<number>;
}

/** A text, and its form with word boundaries marked, made only if some pattern needs it. */
export interface Searchable {
  readonly plain: string;
  marked?: string;
}

const MAX_PATTERN_CHARS = 4096;
const MAX_INSTRUCTIONS = 3000;
// One search costs at most the program's size times this, so the clock gets its turn in good time.
const WINDOW_CHARS = 8192;
// Room for a match of 1,024 characters with a boundary mark beside each.
const OVERLAP_CHARS = 2050;
const LOW_SURROGATE = /[\udc00-\udfff]/;

function requireTime({ hasPassed, budgetMs }: Deadline, place: ErrorPlace): void {
  if (!hasPassed()) return;
  throw new SoulError("settings", `the project's patterns took over ${budgetMs} ms: use fewer or simpler ones`, place);
}

function* search(program: RE2JS, text: string, tick: () => void): Generator<number> {
  for (let from = 0; from < text.length;) {
    tick();
    // The window opens early, so that ^, \A and lookbehinds see what comes before.
    const base = Math.max(0, from - OVERLAP_CHARS);
    const end = Math.min(text.length, from + WINDOW_CHARS);
    const window = text.slice(base, end);
    const matcher = program.matcher(window);
    const limit = end === text.length ? end : end - OVERLAP_CHARS;
    // A match that starts in the overlap is left to the next window, which sees how it ends.
    while (from < limit && matcher.find(from - base) && base + matcher.start() < limit) {
      // Blank lines that a leading \s* took are not where the match is.
      const start = base + matcher.start() + Math.max(0, matcher.group()!.search(/[^\s\x01]/));
      yield start;
      from = text.indexOf("\n", start) + 1 || text.length;
      tick();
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
