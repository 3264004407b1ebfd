// Which documents can be each other's duplicates, and the search for a new document's duplicate.
import type { Deadline } from "../../base/deadline.ts";
import { ignoreInputErrors } from "../../base/errors.ts";
import { decodeText } from "../../base/text.ts";
import { bodyOf, type Document, scanDocument } from "../../markdown/document.ts";
import { HUB } from "../../project/store_folder.ts";
import { isCurrent, type Note, parseNote } from "../note.ts";
import { compare, type Likeness, type Shingles, shinglesOf, subtract } from "../similarity.ts";
import { isEntry, isTemplate, listNotes, type Store, tryNoteBytes } from "../store.ts";

export interface Twin {
  readonly name: string;
  readonly likeness: Likeness;
}

/** History is meant to repeat itself, the hub repeats titles, and notes are meant to resemble their template. */
export function canHaveTwin(note: Note): boolean {
  return isCurrent(note) && !isTemplate(note.name) && note.name !== HUB;
}

/** The document that `note` most resembles, apart from the wording of templates. `skipped` are about to change. */
export function findTwin(store: Store, note: Note, skipped: readonly string[], deadline: Deadline): Twin | undefined {
  if (!canHaveTwin(note)) return undefined;
  const listing = listNotes(store, (folder) => !isEntry(folder));
  const scan = (name: string): Document | undefined => {
    const bytes = deadline.hasPassed() ? undefined : tryNoteBytes(store, name, listing);
    return bytes && ignoreInputErrors(() => scanDocument(decodeText(bytes)));
  };
  const templates = listing.names.filter(isTemplate).flatMap((name) => scan(name) ?? [])
    .map((document) => shinglesOf(bodyOf(document)));
  const ownWording = (document: Document): Shingles => subtract(shinglesOf(bodyOf(document)), templates);
  const own = ownWording(note.document);
  const twins = listing.names.filter((name) => !skipped.includes(name)).flatMap((name) => {
    const document = scan(name);
    const likeness = document && compare(own, ownWording(document));
    // Front matter is parsed only for the few documents that are alike.
    return likeness && canHaveTwin(parseNote(name, document)) ? [{ name, likeness }] : [];
  });
  return twins.sort((a, b) => b.likeness.share - a.likeness.share)[0];
}
