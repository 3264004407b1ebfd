import { posix } from "node:path";
import { indexLines, rangeAt } from "../base/ranges.ts";
import type { Runtime } from "../base/runtime.ts";
import { scanDocument } from "../markdown/document.ts";
import { encodeTarget, linksOf } from "../markdown/links.ts";
import { HUB, HUB_TEXT } from "../project/store_folder.ts";
import { type Change, readForChange } from "./change.ts";
import { findPrivate } from "./checkout.ts";
import { lineEndOf, splitLines } from "./fields.ts";
import { MARKDOWN, type Store } from "./store.ts";

export interface HubLink {
  readonly name: string;
  readonly title: string;
}

const MAX_TITLE_CHARS = 120;

export function linkTo(target: string, title: string): string {
  return `[${[...title].slice(0, MAX_TITLE_CHARS).join("").replace(/[\\[\]<`]/g, "\\$&")}](${encodeTarget(target)})`;
}

/** The hub with one more line: after the last list item that links into the same folder, else at the end. */
function withLink(raw: string, name: string, title: string): string {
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
export function planHub(store: Store, runtime: Runtime, links: readonly HubLink[]): Change[] {
  const before = readForChange(store, HUB);
  const text = withLinks(store, runtime, before ?? HUB_TEXT, links);
  return text === before ? [] : [{ name: HUB, before, text }];
}

/** The text of a hub with these links added. A document that git ignores gets none, since its title may be private. */
export function withLinks(store: Store, runtime: Runtime, hub: string, links: readonly HubLink[]): string {
  const hidden = findPrivate(store, runtime, links.map(({ name }) => name));
  return links.filter(({ name }) => !hidden.has(name))
    .reduce((text, { name, title }) => withLink(text, name, title), hub);
}
