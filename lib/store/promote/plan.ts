// What `soul promote` would change in the team's store.
import { realpathSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { scanDocument } from "../../document/document.ts";
import type { Link } from "../../document/links.ts";
import { SoulError } from "../../project/errors.ts";
import { isInside, showPath } from "../../project/location.ts";
import { openProject, type Project } from "../../project/project.ts";
import { entryExists, findWorkTree, OWN_SETTINGS } from "../../project/root.ts";
import type { Runtime } from "../../project/runtime.ts";
import { DEFAULT_STORE, hasStore, HUB } from "../../project/store_folder.ts";
import { localTime } from "../../project/time.ts";
import { type Change, readForChange } from "../change.ts";
import { relink } from "../curate/relink.ts";
import { placeOf } from "../doctor/links.ts";
import { requireFields, setFields } from "../front_matter.ts";
import { planHub } from "../hub.ts";
import { type Note, parseNote, tryNote } from "../note.ts";
import { nameInStore, numbered } from "../plan_write.ts";
import { isEntry, listNotes, MARKDOWN, openStore, showNote, type Store } from "../store.ts";
import { hashText } from "./records.ts";

export interface Promotion {
  readonly name: string;
  readonly source: string;
  /** The copy's name in the team's store. */
  readonly copy: string;
  /** None if the copy is up to date. */
  readonly changes: readonly Change[];
  /** Links that will lead nowhere there, as they are written. */
  readonly brokenLinks: readonly string[];
}

const HASH_LINE = /^promoted_hash:.*\r?\n/m;
const STAMP_LINES = /^promoted_(?:at|commit|hash):.*\r?\n/gm;

/** The folder itself, or its store if it is a project that has one. */
export function openTeamStore({ root, store }: Project, runtime: Runtime): Store {
  const { promoteTo } = store;
  if (!promoteTo) {
    throw new SoulError("settings", `set store.promote_to in ${OWN_SETTINGS} to a checkout of the team's store`);
  }
  const refuse = (reason: string): never => {
    throw new SoulError("settings", `${reason} (chosen by ${promoteTo.origin})`, { path: promoteTo.path });
  };
  if (!hasStore(promoteTo)) refuse("is not a folder: clone the team's repository there");
  const folder = realpathSync.native(promoteTo.path);
  const isProject = [OWN_SETTINGS, DEFAULT_STORE].some((name) => entryExists(join(folder, name)));
  const team = isProject ? openStore(openProject({ ...runtime, cwd: folder, env: {} })).folder : folder;
  if (isInside(team, root) || isInside(openStore({ root, store }).folder, team)) {
    refuse("holds this project, or is its own store");
  }
  if (
    /(?:^|[\\/])\.git(?:[\\/]|$)/i.test(team) || (findWorkTree(folder) === undefined && !entryExists(join(team, HUB)))
  ) {
    refuse(`is not a store: it is in no git checkout, and has no ${HUB}`);
  }
  return { folder: team, shown: team, root: folder };
}

/** An entry becomes a note, since the team's journal is its own; a decision takes the team's next number. */
function nameCopy(team: Store, name: string): string {
  const base = posix.basename(name);
  if (isEntry(name)) return `notes/${base.replace(/^\d{6}-/, "")}`;
  return name.startsWith("decisions/")
    ? numbered(team, `${posix.dirname(name)}/${base.replace(/^\d+[-_ ]/, "")}`)
    : name;
}

export async function planPromotion(
  own: Store,
  team: Store,
  path: string,
  stamp: { nowMs: number; commit?: string },
): Promise<Promotion> {
  const name = nameInStore(own, path);
  const source = readForChange(own, name);
  if (source === null || name === HUB) {
    throw new SoulError(
      "input",
      source === null ? "file missing" : "the hub is not promoted: the team's store has its own",
      { path: showNote(own, name) },
    );
  }
  const note = parseNote(name, scanDocument(source));
  requireFields(note, showNote(own, name));
  const originOf = (ownName: string): string =>
    `${basename(own.root)}/${showPath(own.root, join(own.folder, ownName))}`;
  const listing = listNotes(team);
  const copies = new Map(
    listing.names.flatMap((other) => tryNote(team, other, listing) ?? [])
      .map((held): [unknown, Note] => [held.fields.promoted_from, held]),
  );
  const copy = copies.get(originOf(name))?.name ?? nameCopy(team, name);

  const before = readForChange(team, copy);
  const held = parseNote(copy, scanDocument(before ?? ""));
  if (
    before !== null &&
    (held.fields.promoted_from !== originOf(name) ||
      held.fields.promoted_hash !== await hashText(before.replace(HASH_LINE, "")))
  ) {
    const reason = held.fields.promoted_from === originOf(name)
      ? "was edited there since it was promoted"
      : "exists, and did not come from this document";
    throw new SoulError("input", `${reason}: merge the two by hand, or remove it there first`, {
      path: showNote(team, copy),
    });
  }

  const brokenLinks: string[] = [];
  const relinked = relink(source, copy, (link: Link) => {
    if (link.target === "") return undefined;
    const places = [placeOf(own, name, link.target), link.target].map((place) =>
      MARKDOWN.test(place) ? place : `${place}.md`
    );
    const there = places.includes(name) ? copy : places.map((place) => copies.get(originOf(place))?.name).find(Boolean);
    if (there === undefined) brokenLinks.push(link.target);
    return there;
  });
  const stamps = { promoted_from: originOf(name), promoted_commit: stamp.commit, promoted_at: localTime(stamp.nowMs) };
  const stamped = setFields(relinked.replace(STAMP_LINES, ""), stamps, showNote(own, name));
  const text = setFields(stamped, { promoted_hash: await hashText(stamped) }, showNote(own, name));
  const [old, next] = await Promise.all([before ?? "", text].map((side) => hashText(side.replace(STAMP_LINES, ""))));
  const changes = [
    ...old === next ? [] : [{ name: copy, before, text }],
    ...planHub(team, [{ name: copy, title: note.title }]),
  ];
  return { name, source, copy, changes, brokenLinks: [...new Set(brokenLinks)] };
}
