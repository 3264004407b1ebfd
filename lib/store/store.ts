// Where the store is, and which documents it holds.
import { type Dirent, lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { hasCode, ignoreInputErrors } from "../base/errors.ts";
import { entryExists } from "../base/files.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { followLinks, isInside } from "../base/paths.ts";
import { locateInRoot, type Location, readLocation, resolveLocation } from "../project/location.ts";
import type { Project } from "../project/project.ts";
import { DEFAULT_STORE, hasStore, HUB, JOURNAL } from "../project/store_folder.ts";

export interface Store {
  /** With links resolved. It may not exist yet. */
  readonly folder: string;
  /** From the root. */
  readonly shown: string;
  /** How far a link in it may lead when it is read. */
  readonly root: string;
}

export interface Listing {
  /** Names are paths inside the store, with forward slashes. */
  readonly names: readonly string[];
  readonly folders: readonly string[];
  readonly links: ReadonlySet<string>;
}

export const MARKDOWN = /\.(?:md|markdown)$/i;
// "0007-email-template.md" is a decision about a template, so only these words may come first.
const TEMPLATE =
  /(?:^|\/)(?:_?templates?\/|(?:_|(?:[0nx]+|m?adr|decision|rfc|record|note|daily|meeting|incident|postmortem|runbook)[-_ .]){0,3}template(?:\.|(?<=(?:adr|decision|rfc).template)[^/]*\.)\w+$)/i;

/** Throws if the settings or a link put it outside the root. */
export function openStore({ root, store }: Pick<Project, "root" | "store">): Store {
  return { folder: resolveLocation(store.folder), shown: store.folder.shown, root };
}

/**
 * The project's store, if it exists. In a checkout with no settings, the nearest folder with a hub stands in for one,
 * because `promote` writes to such a folder and its copies have to be found there.
 */
export function findSearchableStore(project: Project, cwd: string): Store | undefined {
  const { root, settingsFiles, store } = project;
  if (hasStore(store.folder)) return openStore(project);
  for (let folder = followLinks(cwd); settingsFiles.length === 0 && isInside(root, folder); folder = dirname(folder)) {
    const found = [join(folder, DEFAULT_STORE), folder].find((candidate) => entryExists(join(candidate, HUB)));
    if (found) return openStore({ root, store: { ...store, folder: locateInRoot(root, found, "its hub") } });
    if (folder === root) break;
  }
}

/** A form to fill in. Its links are placeholders, and other documents are meant to resemble it. */
export function isTemplate(name: string): boolean {
  return TEMPLATE.test(name);
}

export function isEntry(name: string): boolean {
  return name.startsWith(`${JOURNAL}/`);
}

export function showNote({ shown }: Store, name: string): string {
  return shown === "." ? name : `${shown}/${name}`;
}

export function locateNote(store: Store, name: string): Location {
  return {
    path: join(store.folder, name),
    shown: showNote(store, name),
    origin: "the store",
    within: store.root,
    isDocument: true,
  };
}

/** Undefined if there is none. `listing` spares a file that is known to be no link the search for one. */
export function readNoteBytes(store: Store, name: string, listing?: Listing): Uint8Array | undefined {
  const location = locateNote(store, name);
  return readLocation(
    listing && !listing.links.has(name) ? { ...location, within: undefined } : location,
    MAX_DOCUMENT_BYTES,
  );
}

export function statNote({ folder }: Store, name: string, { links }: Listing): Stats | undefined {
  const path = folder + sep + name;
  return ignoreInputErrors(() => (links.has(name) ? statSync : lstatSync)(path, { throwIfNoEntry: false }));
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EACCES", "ELOOP")) return [];
    throw error;
  }
}

/** Every Markdown file, in the file system's order. Hidden names and links to folders are passed over. */
export function listNotes(
  { folder }: Pick<Store, "folder">,
  isWanted: (folder: string) => boolean = () => true,
): Listing {
  const names: string[] = [];
  const links = new Set<string>();
  const folders = [""];
  for (const prefix of folders) {
    for (const entry of entriesOf(folder + sep + prefix)) {
      const name = prefix + entry.name;
      if (entry.name[0] === ".") continue;
      if (entry.isDirectory()) {
        if (isWanted(`${name}/`)) folders.push(`${name}/`);
      } else if (MARKDOWN.test(name)) {
        names.push(name);
        if (entry.isSymbolicLink()) links.add(name);
      }
    }
  }
  return { names, folders, links };
}

/** For a job that goes on without a document that is too large, is no file, or leads outside. Doctor reports those. */
export function tryNoteBytes(store: Store, name: string, listing?: Listing): Uint8Array | undefined {
  return ignoreInputErrors(() => readNoteBytes(store, name, listing));
}
