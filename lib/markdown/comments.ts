import type { Range } from "../base/ranges.ts";
import type { Block } from "./blocks.ts";

// The third alternative is Markdown's idiom for a comment: an unused link definition, such as `[//]: # (text)`.
const CODE_SPAN_OR_COMMENT = /(?<![\\`])(`{1,8})(?!`)[^\n]*?(?<!`)\1(?!`)|<!--|^\[(?:\/\/|comment)\]: ?(?:#|<>).*/gm;

export function mayHaveComments(text: string): boolean {
  return /<!--|\]: ?(?:#|<>)/.test(text);
}

/**
 * The comments outside fences and code spans. An HTML comment runs to the next `-->`, even across blank lines. If there
 * is none, a `<!--` in an HTML block hides the rest of the text, as it does when rendered, and any other `<!--` is
 * plain text.
 */
export function findComments(text: string, blocks: readonly Block[]): Range[] {
  if (!mayHaveComments(text)) return [];
  const comments: Range[] = [];
  const lastClosing = text.lastIndexOf("-->");
  const opening = CODE_SPAN_OR_COMMENT;
  let from = 0;
  for (const block of blocks) {
    if (block.kind === "fence") continue;
    const source = text.slice(block.start, block.end);
    opening.lastIndex = Math.max(0, from - block.start);
    for (let match = opening.exec(source); match; match = opening.exec(source)) {
      const start = block.start + match.index;
      if (match[0][0] === "[") comments.push({ start, end: start + match[0].length });
      const isClosed = start + 2 <= lastClosing;
      if (match[0] !== "<!--" || !(isClosed || block.kind === "html")) continue;
      from = isClosed ? text.indexOf("-->", start + 2) + 3 : text.length;
      comments.push({ start, end: from });
      opening.lastIndex = from - block.start;
    }
  }
  return comments;
}
