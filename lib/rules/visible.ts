import type { Range } from "../document/blocks.ts";
import { applyEdits, type View } from "../document/edits.ts";
import { fold } from "../document/fold.ts";
import type { Subject } from "./rule.ts";

/** The text that a model would take in: no front matter, fences or comments, and folded. */
export function visibleText({ document: { text, frontMatter, blocks, comments } }: Subject): View {
  const fences = blocks.filter(({ kind }) => kind === "fence");
  const unseen: Range[] = [...frontMatter ? [frontMatter] : [], ...fences, ...comments];
  return fold(applyEdits(text, unseen.map(({ start, end }) => ({ start, end, text: "" }))));
}
