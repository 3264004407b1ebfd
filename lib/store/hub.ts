import { posix } from "node:path";
import { scanDocument } from "../document/document.ts";
import { encodeTarget, linksOf } from "../document/links.ts";
import { indexLines, rangeAt } from "../document/positions.ts";
import { HUB, HUB_TEXT } from "../project/store_folder.ts";
import { type Change, readForChange } from "./change.ts";
import { lineEndOf, splitLines } from "./front_matter.ts";
import { MARKDOWN, type Store } from "./store.ts";

const MAX_TITLE_CHARS = 120;

export function linkTo(target: string, title: string): string {
  return `[${[...title].slice(0, MAX_TITLE_CHARS).join("").replace(/[\\[\]<`]/g, "\\$&")}](${encodeTarget(target)})`;
}

/** The hub with one more line: after the last list item that links into the same folder, else at the end. */
export function withLink(raw: string, name: string, title: string): string {
  const hub = scanDocument(raw);
  const links = linksOf(hub);
  const stems = [name, posix.basename(name)].map((path) => path.replace(MARKDOWN, ""));
  const isLinked = links.some(({ kind, target }) =>
    kind === "wiki" ? stems.includes(target) : posix.normalize(target) === name
  );
  if (isLinked) return raw;

  const [lines, index, end] = [splitLines(raw), indexLines(hub.text), lineEndOf(raw)];
  const bulletOf = (offset: number): string | undefined => {
    const block = rangeAt(hub.blocks, offset);
    return block && /^[ \t]*[-*+] $/.exec(hub.text.slice(block.lineStart, block.start))?.[0];
  };
  const sibling = links.findLast(({ target, start }) =>
    MARKDOWN.test(target) && posix.dirname(posix.normalize(target)) === posix.dirname(name) && bulletOf(start)
  );
  // A fence or a comment that is never closed would swallow a line at the end.
  const last = hub.blocks.at(-1);
  const isOpen = last !== undefined &&
    (!last.isClosed ||
      (last.kind === "html" && hub.comments.at(-1)?.end === hub.text.length && !hub.text.endsWith("-->")));
  const anchor = sibling ? rangeAt(hub.blocks, sibling.start) : isOpen ? undefined : last;
  const bullet = anchor && bulletOf(anchor.start);
  const at = anchor && bullet ? index.lineAt(anchor.end) : isOpen ? index.lineAt(last.start) - 1 : lines.length;
  const above = lines.slice(0, at).join("");
  const gap = (above === "" || /[\r\n]$/.test(above) ? "" : end) + (bullet || !lines[at - 1]?.trim() ? "" : end);
  return `${above}${gap}${(sibling ? bullet : bullet?.trimStart()) ?? "- "}${linkTo(name, title)}${end}${
    lines.slice(at).join("")
  }`;
}

/** What it takes for the hub to exist, and to link these documents. */
export function planHub(store: Store, notes: readonly { readonly name: string; readonly title: string }[]): Change[] {
  const before = readForChange(store, HUB);
  const text = notes.reduce((hub, { name, title }) => withLink(hub, name, title), before ?? HUB_TEXT);
  return text === before ? [] : [{ name: HUB, before, text }];
}
