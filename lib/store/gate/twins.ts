// Finds the near-duplicate, or "twin", of a new document.
import type { Deadline } from "../../base/deadline.ts";
import { ignoreInputErrors } from "../../base/errors.ts";
import type { Runtime } from "../../base/runtime.ts";
import { decodeText } from "../../base/text.ts";
import { bodyOf, type Document, scanDocument } from "../../markdown/document.ts";
import { JOURNAL } from "../../project/store_folder.ts";
import { readCatalogue } from "../cards.ts";
import { buildCatalogue, type Catalogued, isCurrent, readCard } from "../catalogue.ts";
import { listNotes } from "../listing.ts";
import { isEntry, isTemplate } from "../names.ts";
import type { Note } from "../note.ts";
import { compare, type Likeness, type Shingles, shinglesOf, subtract } from "../similarity.ts";
import { type Store, tryNoteBytes } from "../store.ts";

export interface Twin {
  readonly name: string;
  readonly likeness: Likeness;
}

/**
 * Whether a document takes part in the duplicate check. Journal entries and retired documents may repeat other text, a
 * hub repeats titles, and notes are meant to resemble their template.
 */
export function canHaveTwin(document: Catalogued): boolean {
  return isCurrent(document) && document.kind !== "hub";
}

/** The closest near-duplicate of `note`, ignoring text from templates. The `skipped` documents are about to change. */
export function findTwin(
  store: Store,
  note: Note,
  skipped: readonly string[],
  runtime: Runtime,
  deadline: Deadline,
): Twin | undefined {
  if (!canHaveTwin(buildCatalogue(store, [readCard(note)]).get(note.name)!)) return undefined;
  const listing = listNotes(store, (folder) => folder !== `${JOURNAL}/`);
  const scan = (name: string): Document | undefined => {
    const bytes = deadline.hasPassed() ? undefined : tryNoteBytes(store, name, listing);
    return bytes && ignoreInputErrors(() => scanDocument(decodeText(bytes)));
  };
  const templates = listing.names.filter(isTemplate).flatMap((name) => scan(name) ?? [])
    .map((document) => shinglesOf(bodyOf(document)));
  const ownWording = (document: Document): Shingles => subtract(shinglesOf(bodyOf(document)), templates);
  const own = ownWording(note.document);
  const twins = listing.names.filter((name) => !skipped.includes(name) && !isEntry(name)).flatMap((name) => {
    const document = scan(name);
    const likeness = document && compare(own, ownWording(document));
    return likeness ? [{ name, likeness }] : [];
  });
  if (twins.length === 0) return undefined;
  const catalogue = readCatalogue(store, runtime, deadline);
  return twins.filter(({ name }) => catalogue.has(name) && canHaveTwin(catalogue.get(name)!))
    .sort((a, b) => b.likeness.share - a.likeness.share)[0];
}
