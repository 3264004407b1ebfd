import { IN_CONTEXT, LONG_TOKEN, PLACEHOLDER, REFERENCE, type SecretPattern, TOKENS } from "../../patterns/secrets.ts";
import type { Range } from "../document/blocks.ts";
import { applyEdits, viewOf } from "../document/edits.ts";
import { fold } from "../document/fold.ts";
import { matchesOf } from "../document/matches.ts";

export const SECRET_MARKER = "[SECRET-REDACTED]";

export interface Secret extends Range {
  readonly name: string;
}

/** Letters and digits mixed as no word, identifier or hyphenated name mixes them. */
function looksRandom(value: string): boolean {
  if (REFERENCE.test(value) || !/\d/.test(value) || !/[a-z]/i.test(value) || /[^\0-\x7f]/.test(value)) return false;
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

/** The credentials in a text, in order and without overlaps. Invisible characters do not hide one. */
export function findSecrets(source: string): Secret[] {
  const { text, sourceOffset } = fold(viewOf(source));
  const found = matchesOf(LONG_TOKEN, text).flatMap((token) => [...matchSecrets(TOKENS, token[0], token.index)]);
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
