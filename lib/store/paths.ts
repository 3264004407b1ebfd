// Which of the project's files a document is about.
import ignore from "ignore";
import { join, posix } from "node:path";
import { type Deadline, NO_DEADLINE } from "../base/deadline.ts";
import { ignoreInputErrors } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { MAX_SURFACED_BYTES } from "../base/limits.ts";
import { linksOf } from "../markdown/links.ts";
import { STATE_FOLDER } from "../project/root.ts";
import { globsOf } from "./globs.ts";
import { isGenerated, readFolder } from "./listing.ts";
import { mentionsOf } from "./mentions.ts";
import type { Note } from "./note.ts";
import { namesFile, type PathCue } from "./recall/cues.ts";
import { pathFromRoot, type Store } from "./store.ts";

/** The project's files that have one of the wanted names, by name. Undefined if there was no time to find them all. */
export type Namesakes = ReadonlyMap<string, readonly string[]> | undefined;

const MAX_GLOBS = 64;

/** Each path that a document names, with the offset at which it does. A glob has none. */
export function findPathCues(store: Store, note: Note): (PathCue & { readonly offset?: number })[] {
  const folder = posix.dirname(pathFromRoot(store, note.name));
  const mentions = mentionsOf(note.document, linksOf(note.document)).filter(({ written }) => !written.endsWith("/"));
  return [
    ...mentions.map(({ written, isLink, offset }) =>
      isLink
        ? { kind: "path", text: posix.join(written[0] === "/" ? "." : folder, written), offset } as const
        : { kind: "ending", text: written, offset } as const
    ),
    ...globsOf(note).slice(0, MAX_GLOBS).map((text) => ({ kind: "glob", text } as const)),
  ];
}

/** It walks the folders and does not ask git, because the recall hook starts no process. */
export function findNamesakes(root: string, wanted: ReadonlySet<string>, deadline: Deadline): Namesakes {
  const rules = ignoreInputErrors(() => readBytes(join(root, ".gitignore"), MAX_SURFACED_BYTES));
  const ignored = ignore().add(rules?.toString() ?? "");
  const found: string[] = [];
  const folders = wanted.size > 0 ? [""] : [];
  for (const folder of folders) {
    if (deadline.hasPassed()) return undefined;
    const entries = readFolder(join(root, folder));
    if (folder !== "" && entries.some(({ name }) => name === ".git")) continue;
    for (const entry of entries) {
      const { name } = entry;
      if (!entry.isDirectory()) {
        if (wanted.has(name)) found.push(folder + name);
      } else if (name !== ".git" && name !== STATE_FOLDER && !isGenerated(name, () => entries)) {
        if (!ignored.ignores(`${folder}${name}/`)) folders.push(`${folder}${name}/`);
      }
    }
  }
  return Map.groupBy(found, (path) => posix.basename(path));
}

/** An ending that several files have names only the one whose whole path it is. */
export function resolveEnding(cue: PathCue, namesakes: Namesakes): PathCue {
  if (cue.kind !== "ending") return cue;
  const files = namesakes?.get(posix.basename(cue.text))?.filter((file) => `/${file}`.endsWith(`/${cue.text}`)) ?? [];
  return namesakes && files.length <= 1 ? { ...cue, only: files[0] } : { ...cue, kind: "path" };
}

/** Returns a test of whether a document names `file`, which is given from the root. */
export function createFileMatcher(store: Store, file: string): (note: Note) => boolean {
  const namesakes = findNamesakes(store.root, new Set([posix.basename(file)]), NO_DEADLINE);
  return (note) => findPathCues(store, note).some((cue) => namesFile(resolveEnding(cue, namesakes), store.root, file));
}
