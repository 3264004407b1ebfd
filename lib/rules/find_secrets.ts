import {
  IN_CONTEXT,
  MIN_TOKEN_CHARS,
  PLACEHOLDER,
  REFERENCE,
  type SecretPattern,
  TECHNICAL_TERM,
  TOKENS,
} from "../../patterns/secrets.ts";
import type { Range } from "../document/blocks.ts";
import { applyEdits, viewOf } from "../document/edits.ts";
import { fold } from "../document/fold.ts";
import { matchesOf } from "../document/matches.ts";

const SECRET_MARKER = "[SECRET-REDACTED]";

const TOKEN_RUN = new RegExp(String.raw`[\w+/=.:-]{${MIN_TOKEN_CHARS}}`);

export interface Secret extends Range {
  readonly name: string;
}

/** Letters and digits mixed as no word, identifier or hyphenated name mixes them. */
function looksRandom(value: string): boolean {
  if (REFERENCE.test(value) || !/\d/.test(value) || !/[a-z]/i.test(value) || /[^\0-\x7f]/.test(value)) return false;
  if (TECHNICAL_TERM.test(value)) return false;
  return value.split(/[_./:-]/).some((part) => part.length >= 7 && /\d/.test(part) && /[a-z]/i.test(part));
}

function* matchSecrets(patterns: readonly SecretPattern[], text: string, base: number): Generator<Secret> {
  for (const { name, pattern, needsEntropy } of patterns) {
    for (const match of matchesOf(pattern, text)) {
      const found = match[1] ?? match[0];
      // A full stop or a line end after it belongs to the text around it.
      const value = found.trimEnd().replace(/(?<!\.)\.$/, "");
      if (PLACEHOLDER.test(value.slice(0, 64)) || (needsEntropy && !looksRandom(value))) continue;
      const start = base + match.index + match[0].length - found.length;
      yield { name, start, end: start + value.length };
    }
  }
}

/** Prose has few words as long as a token, so this strides over most of it and the patterns see only the rest. */
function findLongWords(text: string): Range[] {
  const isInWord = (offset: number): boolean => text.charCodeAt(offset) > 0x20 && text.charCodeAt(offset) < 0x7f;
  const words: Range[] = [];
  for (let start = 0; start + MIN_TOKEN_CHARS <= text.length;) {
    let gap = start + MIN_TOKEN_CHARS - 1;
    while (gap >= start && isInWord(gap)) gap--;
    if (gap < start) {
      for (gap = start + MIN_TOKEN_CHARS; isInWord(gap);) gap++;
      words.push({ start, end: gap });
    }
    start = gap + 1;
  }
  return words;
}

/** The credentials in a text, in order and without overlaps. Invisible characters do not hide one. */
export function findSecrets(source: string): Secret[] {
  const { text, sourceOffset } = fold(viewOf(source));
  const found = findLongWords(text).flatMap(({ start, end }) => {
    const word = text.slice(start, end);
    return TOKEN_RUN.test(word) ? [...matchSecrets(TOKENS, word, start)] : [];
  });
  const secrets: Secret[] = [];
  for (const { name, ...range } of [...found, ...matchSecrets(IN_CONTEXT, text, 0)].sort((a, b) => a.start - b.start)) {
    const [start, end] = [sourceOffset(range.start), sourceOffset(range.end)];
    const last = secrets.at(-1);
    if (!last || start >= last.end) secrets.push({ name, start, end });
    else if (end > last.end) secrets[secrets.length - 1] = { ...last, end };
  }
  return secrets;
}

export function redactSecrets(text: string): string {
  return applyEdits(text, findSecrets(text).map((secret) => ({ ...secret, text: SECRET_MARKER }))).text;
}
