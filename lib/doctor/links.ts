// Links and anchors that lead nowhere, and documents that the hub does not reach.
import { join, posix } from "node:path";
import { matchesOf } from "../base/matches.ts";
import type { Runtime } from "../base/runtime.ts";
import type { History } from "../git/history.ts";
import { findLeftOut } from "../git/paths.ts";
import type { Document } from "../markdown/document.ts";
import type { Link } from "../markdown/links.ts";
import { isInside, showPath } from "../project/location.ts";
import { entryExists } from "../project/root.ts";
import { HUB } from "../project/store_folder.ts";
import { quote } from "../rules/subject.ts";
import { findPrivate } from "../store/checkout.ts";
import { isEntry, isTemplate, MARKDOWN, type Store } from "../store/store.ts";
import type { Fault, Summary, Survey } from "./survey.ts";

const EXPLICIT_ANCHOR = /\b(?:id|name)=["']?([^\s"'<>]{1,200})|\{:? ?#([\w.:-]{1,200}) ?\}| (\^[\w-]{1,64})$/gm;

// On a forge, a file's page lies two levels below the repository's tabs.
const FORGE_TAB = /^(?:\.\.\/){2,}(?:actions|issues|pulls?|releases|wiki|discussions|commits?|tags|compare)(?:\/|$)/;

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
export function createLinkResolver({ store, notes }: Pick<Survey, "store" | "notes">): LinkResolver {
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

function hasAnchor({ anchors }: Summary, anchor: string): boolean {
  // GitHub has anchors for lines.
  if (/^(?:|top|L\d+(?:-L\d+)?)$/.test(anchor)) return true;
  const slug = anchor.replace(/^user-content-/, "");
  if (anchors.includes(anchorKey(slug))) return true;
  // A repeated heading's slug ends in the count of those before it.
  const [, title, count] = /^(.*)[-_](\d+)$/.exec(slug) ?? [];
  const repeated = title === undefined ? undefined : anchorKey(title);
  return anchors.filter((key) => key === repeated).length > Number(count);
}

/** A folder's link reaches all that is in it. */
function* findOrphans(
  { store, notes }: Survey,
  runtime: Runtime,
  leadsTo: ReadonlyMap<string, readonly string[]>,
): Generator<Fault> {
  const byFolder = new Map<string, string[]>();
  for (const name of notes.keys()) {
    for (let folder = posix.dirname(name); folder !== "." && !isEntry(name); folder = posix.dirname(folder)) {
      (byFolder.get(folder) ?? byFolder.set(folder, []).get(folder)!).push(name);
    }
  }
  const reached = new Set([HUB]);
  for (const place of reached) for (const next of leadsTo.get(place) ?? byFolder.get(place) ?? []) reached.add(next);
  const unreached = [...notes.keys()].filter((name) => !reached.has(name) && !isEntry(name));
  const hidden = findPrivate(store, runtime, unreached);
  for (const name of unreached.filter((orphan) => !hidden.has(orphan))) {
    const cause = notes.has(HUB)
      ? "no chain of links leads here from the hub"
      : `the store has no ${HUB} to link it from`;
    yield {
      name,
      rule: "store/orphan",
      message: `${cause}: add a link, as soul curate proposes`,
      remedy: { kind: "link" },
    };
  }
}

export function* checkLinks(survey: Survey, runtime: Runtime, history: () => History): Generator<Fault> {
  const { store, notes } = survey;
  const resolve = createLinkResolver(survey);
  const leadsTo = new Map<string, string[]>();
  let byBase: Map<string, string | undefined> | undefined;
  let leftOut: string[] | undefined;

  /** Whether a file or a folder is missing only because the checkout is sparse. */
  function isLeftOut(path: string): boolean {
    const shown = showPath(store.root, path);
    return (leftOut ??= findLeftOut(store.root, runtime)).some((file) =>
      file === shown || file.startsWith(`${shown}/`)
    );
  }

  /** By git, or the file that the link would reach from the root, or else the one document of the same name. */
  function findMoved(place: string, target: string): string | undefined {
    const moved = history().fateOf(showPath(store.root, join(store.folder, place)))?.to;
    if (moved !== undefined) return placeOf(store, "", `/${moved}`);
    const fromRoot = target.replace(/^(?:\.\.\/)+/, "");
    if (fromRoot.includes("/") && history().birthOf(fromRoot) !== undefined && !history().fateOf(fromRoot)) {
      return placeOf(store, "", `/${fromRoot}`);
    }
    byBase ??= [...notes.keys()].reduce(
      (map, name) => map.set(posix.basename(name), map.has(posix.basename(name)) ? undefined : name),
      new Map(),
    );
    return place.startsWith("../") || /^(?:index|readme)\./i.test(posix.basename(place))
      ? undefined
      : byBase.get(posix.basename(place));
  }

  /** A site serves `/img/a.png` from some folder of its own, such as `public/`. */
  function isServed(target: string): boolean {
    return target[0] === "/" &&
      history().namesakesOf(posix.basename(target)).some((path) => path.endsWith(target) && !history().fateOf(path)) &&
      !history().fateOf(target.slice(1));
  }

  for (const { name, links, isActive } of notes.values()) {
    const targets = leadsTo.set(name, []).get(name)!;
    for (const link of links) {
      const fault = { name, rule: "store/broken-link", offset: link.start } as const;
      const found = resolve(name, link);
      const place = found ?? placeOf(store, name, link.target);
      targets.push(place);
      if (found !== undefined) {
        if (hasAnchor(notes.get(found)!, link.anchor)) continue;
        yield {
          ...fault,
          message: `${found === name ? "this document" : found} has no heading for "#${
            quote(link.anchor)
          }": mend the anchor`,
        };
        continue;
      }
      const path = join(store.folder, place);
      // A site's own address, a template's placeholder, or code that history may name.
      const isNoFile = /^\/[^.]*$|[{}$<>*]/.test(link.target) || FORGE_TAB.test(link.target) ||
        (link.kind === "wiki" && /^[\d\s,.-]*$|["',]/.test(link.target));
      const isHistory = !isActive && place.startsWith("../");
      if (isNoFile || isHistory || place === "journal" || !isInside(store.root, path) || entryExists(path)) continue;
      const isBuiltPage = place.startsWith("../") && place.endsWith(".html") &&
        !history().fateOf(showPath(store.root, path));
      if (isTemplate(name) || isBuiltPage || isServed(link.target) || isLeftOut(path)) continue;
      const to = findMoved(link.kind === "wiki" && !MARKDOWN.test(place) ? `${place}.md` : place, link.target);
      if (to !== undefined) targets.push(to);
      const remedy = to === undefined
        ? "mend or remove the link"
        : `it is now ${showPath(store.root, join(store.folder, to))}; soul curate proposes the new link`;
      yield {
        ...fault,
        message: `"${quote(link.target)}" does not exist: ${remedy}`,
        remedy: to === undefined ? undefined : { kind: "repoint", link, to },
      };
    }
  }
  yield* findOrphans(survey, runtime, leadsTo);
}
