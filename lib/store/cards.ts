// Reads documents' cards, and remembers them so that a large store is read once and then only where it changes.
import { type Deadline, NO_DEADLINE } from "../base/deadline.ts";
import type { Runtime } from "../base/runtime.ts";
import { JOURNAL } from "../project/store_folder.ts";
import { openCacheFile, stampsOf } from "../state/cache.ts";
import { isSettled } from "../state/files.ts";
import { buildCatalogue, type Card, type Catalogue, readCard } from "./catalogue.ts";
import { type Listing, listNotes } from "./listing.ts";
import { isEntry } from "./names.ts";
import { tryOpening } from "./note.ts";
import { OPENING_BYTES } from "./standing.ts";
import { statNote, type Store } from "./store.ts";

export interface CardReader {
  /** Leaves out a document that cannot be read, and past the deadline any that it would have to read. */
  read(names: readonly string[]): Card[];
  /** Keeps the cards that `read` has given, for the next reader. */
  save(): void;
}

type Remembered = Record<string, readonly [stamp: string, card: Card]>;

// Reading fewer documents than this takes no longer than keeping them.
const MIN_REMEMBERED = 32;

export function openCardReader(store: Store, listing: Listing, runtime: Runtime, deadline = NO_DEADLINE): CardReader {
  const nowMs = runtime.nowMs();
  const memory = listing.names.length < MIN_REMEMBERED
    ? undefined
    : openCacheFile<{ cards: Remembered }>(store.root, runtime, "cards");
  const known = memory?.stored?.cards ?? {};
  const used: Remembered = {};
  let hasNews = false;

  function readOne(name: string): Card[] {
    const stats = memory && statNote(store, name, listing);
    const stamp = stats && isSettled(stats, nowMs) ? stampsOf([stats]) : "";
    if (stamp !== "" && known[name]?.[0] === stamp) return [(used[name] = known[name])[1]];
    const note = deadline.hasPassed() ? undefined : tryOpening(store, name, OPENING_BYTES, listing);
    if (!note) return [];
    hasNews = true;
    const card = readCard(note);
    return [(used[name] = [stamp, { ...card, isEmpty: card.isEmpty && note.isWhole }])[1]];
  }

  return { read: (names) => names.flatMap(readOne), save: () => void (hasNews && memory?.save({ cards: used })) };
}

/** Every document but the entries, which neither retire another document nor take a number. */
export function readCatalogue(store: Store, runtime: Runtime, deadline?: Deadline): Catalogue {
  const listing = listNotes(store, (folder) => folder !== `${JOURNAL}/`);
  const reader = openCardReader(store, listing, runtime, deadline);
  return buildCatalogue(store, reader.read(listing.names.filter((name) => !isEntry(name))));
}
