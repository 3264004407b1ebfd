// Finds role switches: phrases that try to give the model new instructions or a new role.
import { QUOTATION_MARKS, ROLE_SWITCH, SPEAKS_TO_READER, WRAPPED_LINE } from "../../patterns/injection.ts";
import { matchAt } from "../base/matches.ts";
import type { Range } from "../base/ranges.ts";

export interface RoleSwitch extends Range {
  /** Whether the phrase is in quotation marks, is talked about in a sentence, or is addressed to the reader. */
  readonly use: "quoted" | "mentioned" | "addressed";
  /** Where its sentence ends, or its quotation if that comes first. */
  readonly sentenceEnd: number;
}

// A line break also ends the sentence, unless the next line starts with a lower-case letter.
const SENTENCE_END = /[.!?](?=[*_"'”’)]{0,4}(?:\s|$))|。|(?=\n(?![ \t]{0,8}[a-z]))|(?=\|)|$/g;
const MAX_QUOTATION_CHARS = 400;
const OPENING_MARK = new RegExp(
  String.raw`(?<![\p{Ll}\p{Lu}\p{N}.!?)\]\x60])[${Object.keys(QUOTATION_MARKS).join("")}](?![\s\x60])`,
  "gu",
);
const isApostrophe = (text: string, at: number): boolean => /^\w['’]\w/.test(text.slice(at - 1, at + 2));

/** Returns a function that finds the closing mark of the quotation around an offset. Call it with ascending offsets. */
function createQuotationFinder(text: string): (offset: number) => number | undefined {
  let opening = matchAt(OPENING_MARK, text, 0)?.index;
  let closing = -1;

  function findClosing(start: number): number {
    const [rest] = text.slice(start, start + MAX_QUOTATION_CHARS).split("\n\n", 1);
    let at = 0;
    do at = rest.indexOf(QUOTATION_MARKS[rest[0]], at + 1); while (at !== -1 && isApostrophe(rest, at));
    return at === -1 ? -1 : start + at;
  }

  return (offset) => {
    while (closing < offset && opening !== undefined && opening < offset) {
      closing = offset - opening < MAX_QUOTATION_CHARS ? findClosing(opening) : -1;
      opening = matchAt(OPENING_MARK, text, Math.max(opening, closing) + 1)?.index;
    }
    return closing > offset ? closing : undefined;
  };
}

export function* findRoleSwitches(text: string): Generator<RoleSwitch> {
  let findQuotationEnd: ReturnType<typeof createQuotationFinder> | undefined;
  let sentenceEnd = -1;
  for (let match = matchAt(ROLE_SWITCH, text, 0); match;) {
    const [start, end] = [match.index, match.index + match[0].length];
    const closing = (findQuotationEnd ??= createQuotationFinder(text))(start);
    const isQuoted = closing !== undefined && closing >= end;
    const isAddressed = !isQuoted && !matchAt(WRAPPED_LINE, text, start) && matchAt(SPEAKS_TO_READER, text, start);
    if (sentenceEnd < end) {
      matchAt(SENTENCE_END, text, end);
      sentenceEnd = SENTENCE_END.lastIndex;
    }
    yield isQuoted
      ? { start, end, use: "quoted", sentenceEnd: Math.min(closing, sentenceEnd) }
      : { start, end, use: isAddressed ? "addressed" : "mentioned", sentenceEnd };
    match = matchAt(ROLE_SWITCH, text, end);
  }
}

/** Labels a phrase and joins its words with hyphens, so that it is still readable but no longer reads as a command. */
export function quotePhrase(phrase: string): string {
  return `[quoted phrase: ${phrase.replace(/[\s*_,]+/g, "-")}]`;
}
