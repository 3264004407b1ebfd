// How new text joins a document or takes the place of its body. The rest of the file stays as it was saved.
import { SoulError } from "../base/errors.ts";
import { indexLines, rangeAt } from "../base/ranges.ts";
import { type Document, scanDocument } from "../markdown/document.ts";
import { missingFenceOf } from "./fences.ts";
import { lineEndOf, splitLines } from "./fields.ts";

const ITEM_MARKER = /^([ \t]*)(?:[-*+]|(\d{1,9})[.)])[ \t]/;
const DELIMITER_ROW = /\n(?=[^\n]*\|)[ \t>|:]*-[ \t|:-]*(?:\n|$)/;
const ROW_OPENING = /^[ \t>]*\|/;

const withoutBlankEdges = (text: string): string => text.replace(/^\s*\n/, "").trimEnd();

/** Keeps all up to `keptEnd`, which is the front matter's end unless given. `raw` is the text with its own line ends. */
export function replaceBody(
  raw: string,
  held: Document,
  body: string,
  path: string,
  keptEnd = held.frontMatter?.end,
): string {
  const { text, frontMatter, unclosedFrontMatter } = held;
  if (unclosedFrontMatter !== undefined) {
    const line = indexLines(text).lineAt(unclosedFrontMatter);
    throw new SoulError("input", "front matter is never closed: end it with a line of just ---", { path, line });
  }
  const preface = withoutBlankEdges(text.slice(0, frontMatter?.start ?? 0));
  // A writer who sends the whole document back sends its title too.
  const own = preface !== "" && body.startsWith(`${preface}\n`) ? withoutBlankEdges(body.slice(preface.length)) : body;
  if (withoutBlankEdges(text.slice(keptEnd)) === own) return raw;
  const end = lineEndOf(raw);
  const added = `${own}\n`.replaceAll("\n", end);
  if (keptEnd === undefined) return added;
  const head = splitLines(raw).slice(0, indexLines(text).lineAt(keptEnd)).join("");
  return head.trimEnd() + end + end + added;
}

/** Whether `body` starts with the next row or item of the table or list that ends the document. */
function continuesLastBlock({ text, blocks }: Document, body: string): boolean {
  const last = blocks.at(-1);
  if (last?.kind !== "paragraph" || text.slice(last.end).trim() !== "") return false;
  const block = text.slice(last.lineStart, last.end);
  if (DELIMITER_ROW.test(block)) {
    const [lastRow, row, rest] = [block.slice(block.lastIndexOf("\n") + 1), ...body.split("\n", 2)];
    const opening = ROW_OPENING.exec(lastRow)?.[0];
    const isRow = opening ? row.startsWith(opening) : row.split("|").length === lastRow.split("|").length;
    return isRow && row.includes("|") && !DELIMITER_ROW.test(`\n${rest}`);
  }
  const [held, next] = [ITEM_MARKER.exec(block), ITEM_MARKER.exec(body)];
  if (!held || !next) return false;
  const isNested = held[1] !== "" || next[1] !== "";
  return isNested || (held[2] === undefined) === (next[2] === undefined);
}

/** The line that would close the fence or the comment in which a document ends, if it ends in one. */
function missingClosing({ text, comments, frontMatter }: Document): string | undefined {
  const comment = comments.at(-1);
  const isOpen = comment?.end === text.length && text[comment.start] === "<" && !text.endsWith("-->");
  return isOpen ? "-->" : missingFenceOf(text.slice(frontMatter?.end ?? 0));
}

/** Throws if the new text would close a comment or front matter that an earlier line opens, and so be hidden in it. */
function requireVisible(held: Document, after: string, path: string): void {
  const { text, comments, frontMatter } = scanDocument(after, { path });
  const oldEnd = held.text.trimEnd().length;
  const hiding = [...frontMatter ? [frontMatter] : [], ...comments].find(({ start, end }) =>
    start < oldEnd && end > oldEnd && held.comments.at(-1)?.start !== start
  );
  if (!hiding) return;
  const opened = hiding === frontMatter ? "front matter" : "a comment";
  throw new SoulError("input", `this line opens ${opened} that would hide the new text: close or remove it first`, {
    path,
    line: indexLines(text).lineAt(hiding.start),
  });
}

/** Text that already ends the document is a retry, and changes nothing. */
export function appendBody(raw: string, held: Document, body: string, path: string): string {
  const kept = held.text.trimEnd();
  const start = kept.length - body.length;
  const isHidden = start < (held.frontMatter?.end ?? 0) || (rangeAt(held.comments, start)?.start ?? start) < start;
  if (`\n${kept}`.endsWith(`\n${body}`) && !isHidden) return raw;

  const end = lineEndOf(raw);
  const added = `${body}\n`.replaceAll("\n", end);
  if (kept === "") return raw + added;
  const lines = splitLines(/[\r\n]$/.test(raw) ? raw : raw + end);
  const written = lines.findLastIndex((line) => line.trim() !== "") + 1;
  const closing = missingClosing(held);
  if (closing) lines.push(closing + end, end);
  else if (continuesLastBlock(held, body)) lines.length = written;
  else if (lines.length === written) lines.push(end);
  const after = lines.join("") + added;
  requireVisible(held, after, path);
  return after;
}
