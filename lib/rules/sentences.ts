// Prose as a reader meets it: a sentence at a time, whatever the line breaks and markup.
import type { Block } from "../document/blocks.ts";
import { scanDocument } from "../document/document.ts";
import { matchAt } from "../document/matches.ts";
import type { Subject } from "./rule.ts";
import { visibleText } from "./visible.ts";

export interface Sentence {
  /** On one line, with straight apostrophes and no markup. Code and quotations inside it read as `"…"`. */
  readonly text: string;
  /** Of its first word, in the document. */
  readonly offset: number;
  readonly place: "paragraph" | "item" | "heading" | "cell" | "header-cell";
  /** Whether it is the first in its paragraph, item or cell. */
  readonly isFirst: boolean;
}

const MASK = "\ufffc";
const QUOTED = /`[^`\n]{1,300}`|(?<!\w)"[^"]{1,300}"|“[^“”]{1,300}”|(?<![\w*])['‘](?=\w)[^\n]{1,200}?['’](?!\w)/g;
// Tags, link targets and the markers of a quote's later lines.
const MARKUP =
  /<\/?[a-z][\w-]{0,32}(?:\s[^<>]{0,256})?\/?>|(?<=\])\([^()\s]{0,512}\)|(?<=\n)[ \t]{0,64}>[> ]{0,64}|&nbsp;/gi;
const DECORATION =
  /(?:\[[ xX]\]|\[![A-Za-z]{1,12}\]|:[a-z_]{1,24}:|\(?(?:\d{1,3}(?:\.\d{1,3})*|[a-z])[.)](?=\s)|\d\u20e3|[^\p{L}\p{N}\ufffc])/uy;
const BOUNDARY = /[.!?…][*_)\]"”'’]{0,4}(?=\s)|[。！？]|\n|\|/g;
const ABBREVIATION = /\b(?:e\.g|i\.e|vs|cf|Mr|Mrs|Ms|Dr|St|approx)$/;
/** A line that ends like this runs on, even into a capital. */
const RUNS_ON =
  /(?:,|\b(?:a|an|the|of|to|in|on|by|for|with|from|as|at|and|or|but|that|which|who|is|are|was|were|we|I|you|it|they|has|have|had|will|would|words?|called|like|mode|our|their))[*_]{0,3} ?$/i;
const STARTS_ANEW = /[^\p{L}\p{N}\n]{0,16}(?:\p{Lu}|\p{Lo}|\d[.)])|[ \t]{0,16}[•▪◦–—→]/uy;
const DELIMITER_ROW = /\n[ \t|:]*-[ \t:-]*\|[ \t|:-]*(?:\n|$)/;

const blank = (match: string): string => " ".repeat(match.length);

/** Quoting a rule is not laying one down, unless the quotation is all there is. Keeps every offset. */
function maskQuotations(text: string): string {
  return text.replace(QUOTED, (match: string, index: number) => {
    const before = text.slice(Math.max(0, index - 16), index);
    const after = text.slice(index + match.length, index + match.length + 16);
    const isWhole = /(?:^|\n)[^\p{L}\p{N}]*$/u.test(before) && /^[^\p{L}\p{N}]*(?:\n|$)/u.test(after);
    return isWhole || /^`(?:MUST|NEVER|ALWAYS|DO NOT)[A-Z ]*`$/.test(match) ? match : MASK.repeat(match.length);
  });
}

function clean(text: string): string {
  return text.replace(
    /[*_~`[\]\\]+/g,
    (marks, index: number) => marks === "_" && /\w_\w/.test(text.slice(index - 1, index + 2)) ? marks : "",
  )
    .replace(/[’‘ʼ´]/g, "'").replace(/\ufffc+/g, '"…"').replace(/\s+/g, " ").trim();
}

function endsSentence(text: string, boundary: RegExpExecArray, isTable: boolean): boolean {
  const before = text.slice(Math.max(0, boundary.index - 16), boundary.index);
  if (boundary[0] === "|") return isTable && !before.endsWith("\\");
  if (boundary[0] !== "\n") return !ABBREVIATION.test(before);
  return isTable || before.endsWith("  ") || before.endsWith(":") ||
    (matchAt(STARTS_ANEW, text, boundary.index + 1) !== null && !RUNS_ON.test(before));
}

function splitBlock(source: string, block: Block, emit: (sentence: Sentence) => void): void {
  const raw = source.slice(block.start, block.end);
  const text = /[`"“'‘<(>&]/.test(raw) ? maskQuotations(raw.replace(MARKUP, blank)) : raw;
  const headerEnd = text.includes("|") ? text.search(DELIMITER_ROW) : -1;
  const isTable = headerEnd !== -1 || text[0] === "|";
  const isItem = block.start > block.lineStart && /[-+*.)]/.test(source.slice(block.lineStart, block.start));
  let isFirst = true;
  for (let start = 0; start < text.length;) {
    while (!/[A-Z]/.test(text[start] ?? "A") && matchAt(DECORATION, text, start)) start = DECORATION.lastIndex;
    let boundary = matchAt(BOUNDARY, text, start);
    while (boundary && !endsSentence(text, boundary, isTable)) boundary = BOUNDARY.exec(text);
    const end = boundary ? boundary.index + boundary[0].length : text.length;
    const endsCell = isTable && /[|\n]/.test(boundary?.[0] ?? "");
    const place = block.kind === "heading"
      ? "heading"
      : isTable
      ? (start < headerEnd ? "header-cell" : "cell")
      : isItem
      ? "item"
      : "paragraph";
    const sentence = start < end ? clean(text.slice(start, endsCell ? end - 1 : end)) : "";
    if (sentence !== "") emit({ text: sentence, offset: block.start + start, place, isFirst });
    isFirst = endsCell;
    start = end;
  }
}

/** Titles and text before the first section included; fences and comments, which no model sees, left out. */
export function sentencesOf(subject: Subject): Sentence[] {
  const { text, sourceOffset } = subject.derive(visibleText);
  const sentences: Sentence[] = [];
  for (const block of scanDocument(text, { frontMatter: false }).blocks) {
    splitBlock(text, block, (sentence) => sentences.push({ ...sentence, offset: sourceOffset(sentence.offset) }));
  }
  return sentences;
}
