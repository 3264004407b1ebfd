// Prepares text for FTS5, whose tokenizer stems English but knows neither identifiers nor scripts without spaces.
import { STOP_WORDS } from "../../../patterns/stop_words.ts";
import { viewOf } from "../../base/edits.ts";
import { escapePattern } from "../../base/matches.ts";
import { fold } from "../../sanitise/fold.ts";

const MIXED_CASE = /\b[A-Za-z\d]{0,40}?(?:[a-z\d][A-Z]|[A-Z]{2}[a-z]{2})[A-Za-z\d]{0,60}/g;
const HAS_MIXED_CASE = /[A-Z](?:(?<=[a-z\d].)|[A-Z][a-z]{2})/;
const UNSPACED = /[\u0e00-\u0eff\u1780-\u17ff\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af]+/g;
const MAX_QUERY_CHARS = 2000;
const MAX_TERMS = 48;
const MAX_LITERALS = 4;

function pairsOf(run: string): string[] {
  return Array.from({ length: run.length - 1 }, (_, index) => run.slice(index, index + 2));
}

function withParts(text: string): string {
  if (!HAS_MIXED_CASE.test(text)) return text;
  return text.replace(
    MIXED_CASE,
    (word) => `${word} ${word.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " ")}`,
  );
}

/** `parseDocument` is also "parse document", and Chinese and Japanese are their overlapping pairs of characters. */
export function indexable(text: string): string {
  return withParts(fold(viewOf(text)).text).replace(UNSPACED, (run) => ` ${pairsOf(run).join(" ")} ${run.at(-1)} `);
}

/** The words to search for. Stop words count only when there is nothing else. */
export function termsOf(query: string): string[] {
  const spaced = withParts(fold(viewOf(query.slice(0, MAX_QUERY_CHARS))).text)
    .replace(UNSPACED, (run) => ` ${pairsOf(run).join(" ") || run} `);
  const words = [...new Set(spaced.toLowerCase().match(/[\p{L}\p{N}\p{M}]+/gu) ?? [])];
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  return (telling.length > 0 ? telling : words).slice(0, MAX_TERMS);
}

/** Terms hold only letters and digits, and each is quoted, so no query is ever FTS syntax. */
export function matchAny(terms: readonly string[]): string {
  return terms.map((term) => `"${term}"${term.length === 1 && term.search(UNSPACED) === 0 ? "*" : ""}`).join(" OR ");
}

/** The versions, paths and identifiers in a query: words with a sign or a capital inside them. */
export function literalsOf(query: string): string[] {
  const words = query.slice(0, MAX_QUERY_CHARS).match(/[\w@][\w./:@-]*\w/g) ?? [];
  return [
    ...new Set(
      words.filter((word) =>
        /[A-Za-z\d][._/:@]+[A-Za-z\d]|[a-z][A-Z]|\d-\w|\w-\d/.test(word) && !/^(?:e\.g|i\.e)$/.test(word)
      ),
    ),
  ].slice(0, MAX_LITERALS);
}

/** Matches where the literal's words stand together. A version matches with or without a `v` before it. */
export function matchPhrase(literal: string): string {
  const bare = literal.replace(/^v(?=\d)/i, "");
  const spellings = /^\d/.test(bare) ? [bare, `v${bare}`] : [literal];
  return spellings.map((spelling) => `"${indexable(spelling).replace(/\W+/g, " ")}"`).join(" OR ");
}

/** Where a literal stands in a text as a whole, in any letter case, or -1. `1.2` is not in `1.2.3`. */
export function findLiteral(text: string, literal: string): number {
  const escaped = escapePattern(literal.replace(/^v(?=\d)/i, ""));
  return text.search(new RegExp(String.raw`(?<!\w|\d\.)${/^\d/.test(escaped) ? "v?" : ""}${escaped}(?!\w|\.\d)`, "i"));
}
