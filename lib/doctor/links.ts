// Links and anchors that lead nowhere, and documents that the hub does not reach.
import { join, posix } from "node:path";
import { entryExists } from "../base/files.ts";
import { isInside, showPath } from "../base/paths.ts";
import type { Runtime } from "../base/runtime.ts";
import type { History } from "../git/history.ts";
import { findLeftOut } from "../git/paths.ts";
import { HUB, HUB_FOLDERS } from "../project/store_folder.ts";
import { quote } from "../rules/subject.ts";
import { isCurrent } from "../store/catalogue.ts";
import { findPrivate } from "../store/checkout.ts";
import { anchorKey, createLinkResolver, placeOf } from "../store/links.ts";
import { isEntry, isTemplate } from "../store/names.ts";
import { isIncluded, MARKDOWN, showNote } from "../store/store.ts";
import type { StoreProblem, Survey, SurveyedNote } from "./survey.ts";

// On a forge, a file's page lies two levels below the repository's tabs.
const FORGE_TAB = /^(?:\.\.\/){2,}(?:actions|issues|pulls?|releases|wiki|discussions|commits?|tags|compare)(?:\/|$)/;

function hasAnchor({ anchors }: SurveyedNote, anchor: string): boolean {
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
  { store, hub, notes }: Survey,
  runtime: Runtime,
  leadsTo: ReadonlyMap<string, readonly string[]>,
): Generator<StoreProblem> {
  const byFolder = new Map<string, string[]>();
  for (const name of notes.keys()) {
    for (
      let folder = posix.dirname(name);
      folder !== "." && !isIncluded(name) && !isEntry(name);
      folder = posix.dirname(folder)
    ) {
      (byFolder.get(folder) ?? byFolder.set(folder, []).get(folder)!).push(name);
    }
  }
  const reached = new Set([hub]);
  for (const place of reached) for (const next of leadsTo.get(place) ?? byFolder.get(place) ?? []) reached.add(next);
  const unreached = [...notes.keys()].filter((name) => !reached.has(name) && !isEntry(name) && !isIncluded(name));
  const hidden = findPrivate(store, runtime, unreached);
  for (const name of unreached.filter((orphan) => !hidden.has(orphan))) {
    const cause = notes.has(hub)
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

export function* checkLinks(survey: Survey, runtime: Runtime, history: () => History): Generator<StoreProblem> {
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

  for (const note of notes.values()) {
    const { name, links } = note;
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
          message: `${found === name ? "this document" : showNote(store, found)} has no heading for "#${
            quote(link.anchor)
          }": mend the anchor`,
        };
        continue;
      }
      const path = join(store.folder, place);
      // A site's own address, a template's placeholder, or code that history may name.
      const isNoFile = /^\/[^.]*$|[{}$<>*]/.test(link.target) || FORGE_TAB.test(link.target) ||
        (link.kind === "wiki" && /^[\d\s,.-]*$|["',]/.test(link.target));
      const isHistory = !isCurrent(note) && place.startsWith("../");
      if (isNoFile || isHistory || HUB_FOLDERS.includes(place) || !isInside(store.root, path) || entryExists(path)) {
        continue;
      }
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
