// Describes a text's blocks in one format, both as CommonMark's reference parser and as our scanner finds them.
import { Parser } from "commonmark";
import { scanDocument } from "../../lib/markdown/document.ts";

export function nodesOf(markdown) {
  const nodes = [];
  const walker = new Parser().parse(markdown).walker();
  for (let step = walker.next(); step; step = walker.next()) if (step.entering) nodes.push(step.node);
  return nodes;
}

/** Headings and fences. A heading is placed by its last line. */
export function expectedOutline(markdown) {
  return nodesOf(markdown).flatMap(({ type, level, info, sourcepos }) => {
    if (type === "heading") return [`h${level} ${sourcepos[1][0]}`];
    return type === "code_block" && info !== null ? [`fence ${sourcepos[0][0]}`] : [];
  });
}

export function outlineOf(markdown) {
  const { text, blocks } = scanDocument(markdown, { frontMatter: false });
  const lineAt = (offset) => text.slice(0, offset).split("\n").length;
  return blocks.flatMap(({ kind, level, start, end }) =>
    kind === "heading" ? [`h${level} ${lineAt(end)}`] : kind === "fence" ? [`fence ${lineAt(start)}`] : []
  );
}
