import { applyEdits, type View } from "../base/edits.ts";
import { type Document, scanDocument } from "../markdown/document.ts";
import { fold } from "../sanitise/fold.ts";
import type { Subject } from "./rule.ts";

export interface Visible extends View, Pick<Document, "blocks" | "sections"> {}

/** The text that a model would read: without front matter, fences or comments, and in normalised Unicode. */
export function visibleText({ document }: Subject): Visible {
  const { text, frontMatter, blocks, sections, comments } = document;
  // Front matter becomes blank lines, so that most documents keep their offsets and need no second scan.
  const body = frontMatter
    ? text.slice(0, frontMatter.start) + "\n".repeat(frontMatter.end - frontMatter.start) + text.slice(frontMatter.end)
    : text;
  const unseen = [...blocks.filter(({ kind }) => kind === "fence"), ...comments];
  const view = fold(applyEdits(body, unseen.map(({ start, end }) => ({ start, end, text: "" }))));
  const scanned = view.text === body ? { blocks, sections } : scanDocument(view.text, { frontMatter: false });
  return { text: view.text, sourceOffset: view.sourceOffset, blocks: scanned.blocks, sections: scanned.sections };
}
