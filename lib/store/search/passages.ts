import { abbreviate } from "../../base/printable.ts";
import { type Range, rangeAt } from "../../base/ranges.ts";
import { type Document, withoutComments } from "../../markdown/document.ts";
import { sanitise } from "../../sanitise/sanitise.ts";
import { findSecrets } from "../../sanitise/secrets/find.ts";
import { indexable } from "./terms.ts";

const PASSAGE_CHARS = 600;
const EXCERPT_CHARS = 240;
const STEM_CHARS = 5;

/** Runs of blocks of about a paragraph's length. A heading starts one, and a very long block is cut at line ends. */
export function passagesOf({ blocks, text }: Document): Range[] {
  const passages: { start: number; end: number }[] = [];
  let followsHeading = false;
  for (const { kind, lineStart, end } of blocks) {
    for (let start = lineStart; start < end;) {
      const cut = end - start > 2 * PASSAGE_CHARS ? text.indexOf("\n", start + PASSAGE_CHARS) : -1;
      const stop = cut === -1 || cut > end ? end : cut;
      const last = passages.at(-1);
      if (last && (followsHeading || (kind !== "heading" && stop - last.start <= PASSAGE_CHARS))) last.end = stop;
      else passages.push({ start, end: stop });
      followsHeading = kind === "heading" && stop - (last?.start ?? start) <= 2 * PASSAGE_CHARS;
      start = stop + 1;
    }
  }
  return passages;
}

const withoutAccents = (text: string): string => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize();

/** Enough of a word to find its other forms within a passage that the index has chosen. */
function stemOf(term: string): string {
  const stem = withoutAccents(term).replace(/(?<=...)(?:i?e[sd]|ing|[esy])$/, "");
  return stem.slice(0, Math.max(STEM_CHARS, term.length - 3));
}

/** The line of a passage that holds most of the terms, and the text from there on, made safe for a model. */
export function excerptOf(
  document: Document,
  passage: Range,
  terms: readonly string[],
): { offset: number; excerpt: string } {
  const stems = terms.map(stemOf);
  let best = { offset: passage.start, line: "", score: -1 };
  let offset = passage.start;
  for (const line of document.text.slice(passage.start, passage.end).split("\n")) {
    const words = withoutAccents(indexable(line).toLowerCase());
    const score = stems.filter((stem) => words.includes(stem)).length - (line[0] === "#" ? 0.5 : 0);
    if (score > best.score) best = { offset, line, score };
    offset += line.length + 1;
  }
  // A secret is known only when it is seen whole, and a long key runs over several passages.
  const secrets = findSecrets(document.text);
  const start = rangeAt(secrets, passage.start)?.start ?? passage.start;
  const clean = (end: number): string =>
    sanitise(withoutComments(document, { start, end }), { isNote: true }).text.replace(/\s+/g, " ");
  const whole = clean(rangeAt(secrets, passage.end)?.end ?? passage.end);
  const lineAt = Math.min(clean(best.offset).length, whole.length);
  const plain = withoutAccents(whole.toLowerCase());
  const found = stems.map((stem) => plain.indexOf(stem, lineAt)).filter((index) => index >= 0);
  const termAt = found.length > 0 ? Math.min(...found) : lineAt;
  const from = termAt - lineAt > EXCERPT_CHARS / 2 ? termAt - EXCERPT_CHARS / 4 : lineAt;
  const excerpt = abbreviate(whole.slice(from).trim() || whole, EXCERPT_CHARS).toWellFormed();
  return { offset: best.offset, excerpt: (from > lineAt ? "…" : "") + excerpt };
}
