// Keeps a code fence from swallowing the text that is put after it.
import type { Block } from "../markdown/blocks.ts";
import { scanDocument } from "../markdown/document.ts";

/** The fence's backticks or tildes, indented to stay in the list item or quote that holds it. */
export function fenceLineOf(text: string, { lineStart, start }: Block): string {
  return text.slice(lineStart, start).replace(/[^>\t]/g, " ") + /^(?:`+|~+)/.exec(text.slice(start))![0];
}

/** The line that would close the fence in which a body ends, if it ends in one. */
export function missingFenceOf(body: string): string | undefined {
  const last = /```|~~~/.test(body) ? scanDocument(body, { frontMatter: false }).blocks.at(-1) : undefined;
  return last && !last.isClosed ? fenceLineOf(body, last) : undefined;
}
