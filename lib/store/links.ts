// Where the links of the store's documents lead.
import { join, posix } from "node:path";
import { entryExists } from "../base/files.ts";
import { matchesOf } from "../base/matches.ts";
import { isInside, showPath } from "../base/paths.ts";
import type { Document } from "../markdown/document.ts";
import type { Link } from "../markdown/links.ts";
import { MARKDOWN, type Store } from "./store.ts";

const EXPLICIT_ANCHOR = /\b(?:id|name)=["']?([^\s"'<>]{1,200})|\{:? ?#([\w.:-]{1,200}) ?\}| (\^[\w-]{1,64})$/gm;

/** Each renderer makes slugs its own way, so only their letters and digits are compared. */
export function anchorKey(text: string): string {
  return text.replace(/\]\([^()]*\)|\{[^{}]*\}$|&\w+;/g, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

export function anchorsOf({ blocks, text }: Document): string[] {
  const titles = blocks.filter(({ level }) => level > 0).map(({ title }) => title);
  const tagless = titles.filter((title) => title.includes("<")).map((title) => title.replace(/<[^<>]*>/g, ""));
  const explicit = /[={^]/.test(text)
    ? matchesOf(EXPLICIT_ANCHOR, text).map((match) => match[1] ?? match[2] ?? match[3])
    : [];
  return [...titles, ...tagless, ...explicit].map(anchorKey);
}

/** The name that a link's target would have in the store. It starts with `../` if it lies elsewhere in the project. */
export function placeOf({ folder, root }: Store, from: string, target: string): string {
  const name = target[0] === "/"
    ? posix.relative(showPath(root, folder), target.slice(1) || ".")
    : posix.join(posix.dirname(from), target);
  const inside = name.startsWith("../") && isInside(folder, join(folder, name))
    ? showPath(folder, join(folder, name))
    : name;
  return inside.replace(/\/$/, "") || ".";
}

export type LinkResolver = (from: string, link: Link) => string | undefined;

/** Finds the document that a link means. A wiki link may give any ending of its name, or its title. */
export function createLinkResolver(
  { store, notes }: {
    readonly store: Store;
    readonly notes: ReadonlyMap<string, { readonly name: string; readonly title: string }>;
  },
): LinkResolver {
  let byWiki: Map<string, string> | undefined;
  const indexNames = (): Map<string, string> =>
    new Map(
      [...notes.values()].reverse().flatMap(({ name, title }) => {
        const parts = name.replace(MARKDOWN, "").split("/");
        return [title, ...parts.map((_, index) => parts.slice(index).join("/"))].map((
          key,
        ): [string, string] => [key.toLowerCase(), name]);
      }),
    );
  return (from, { kind, target }) => {
    if (target === "") return from;
    const place = placeOf(store, from, target);
    const direct = [place, `${place}.md`, place.replace(/\.html$/, ".md")].find((name) => notes.has(name));
    // Where the store is published as a site, it is the root.
    const onSite = target[0] === "/" && notes.has(target.slice(1)) && !entryExists(join(store.root, target));
    if (direct === undefined && onSite) return target.slice(1);
    return direct ??
      (kind === "wiki" ? (byWiki ??= indexNames()).get(target.replace(MARKDOWN, "").toLowerCase()) : undefined);
  };
}
