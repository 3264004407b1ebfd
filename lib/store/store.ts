// Where the store is, and which documents it holds.
import { type Dirent, lstatSync, readdirSync, type Stats, statSync } from "node:fs";
import { join, sep } from "node:path";
import { hasCode, unlessRefused } from "../project/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../project/limits.ts";
import { type Location, readLocation, resolveLocation } from "../project/location.ts";
import type { Project } from "../project/project.ts";
import { JOURNAL } from "../project/store_folder.ts";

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

/** Throws if the settings or a link put it outside the root. */
export function openStore({ root, store }: Pick<Project, "root" | "store">): Store {
  return { folder: resolveLocation(store.folder), shown: store.folder.shown, root };
}

export function isEntry(name: string): boolean {
  return name.startsWith(`${JOURNAL}/`);
}

export function showNote({ shown }: Store, name: string): string {
  return `${shown}/${name}`;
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
  return unlessRefused(() => (links.has(name) ? statSync : lstatSync)(path, { throwIfNoEntry: false }));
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
export function listNotes({ folder }: Store, isWanted: (folder: string) => boolean = () => true): Listing {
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
  return unlessRefused(() => readNoteBytes(store, name, listing));
}
