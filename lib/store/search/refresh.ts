// Brings the index up to date with the files, whoever changed them.
import type { DatabaseSync } from "node:sqlite";
import { withoutComments } from "../../markdown/document.ts";
import { isSettled } from "../../state/files.ts";
import { createdMs, createResolver, isRetired, itemsOf, type Note, tryNote } from "../note.ts";
import { type Listing, MARKDOWN, statNote, type Store } from "../store.ts";
import { passagesOf } from "./passages.ts";
import { indexable } from "./terms.ts";

export type Progress = (done: number, total: number) => void;

/** A passage's row is its note's id times this, plus its place in the note. */
export const PASSAGES_PER_NOTE = 2 ** 22;

// FTS5 goes on counting a removed row in BM25's statistics, so past this share of them the index starts afresh.
const MAX_REMOVED_SHARE = 0.05;

/** Two numbers for each document. One that could still change within the same tick gets a stamp that never matches. */
export function stampNotes(store: Store, listing: Listing, nowMs: number): Float64Array {
  const stamps = new Float64Array(2 * listing.names.length);
  listing.names.forEach((name, index) => {
    const stats = statNote(store, name, listing);
    stamps[2 * index] = stats ? (isSettled(stats, nowMs) ? stats.ctimeMs : -nowMs) : 0;
    stamps[2 * index + 1] = stats ? stats.mtimeMs + stats.size + stats.ino : 0;
  });
  return stamps;
}

function linkSuccessors(database: DatabaseSync, names: readonly string[]): void {
  database.exec("UPDATE notes SET successor = NULL WHERE successor IS NOT NULL");
  const rows = database.prepare("SELECT name, supersedes FROM notes WHERE supersedes != ''").all();
  if (rows.length === 0) return;
  const resolve = createResolver(names);
  const mark = database.prepare("UPDATE notes SET successor = ? WHERE name = ?");
  for (const { name, supersedes } of rows as { name: string; supersedes: string }[]) {
    for (const item of supersedes.split("\n")) mark.run(name, resolve(name, item) ?? "");
  }
}

/** Removes the documents that have changed or gone, and returns those to add, each with its place in the listing. */
function removeStale(database: DatabaseSync, names: readonly string[], stamps: Float64Array): Map<string, number> {
  const all = names.map((name, index) => [name, index] as const);
  const pending = new Map(all);
  const stale: number[] = [];
  for (const row of database.prepare("SELECT id, name, changed, shape FROM notes").iterate()) {
    const index = pending.get(row.name as string) ?? -1;
    if (row.changed === stamps[2 * index] && row.shape === stamps[2 * index + 1]) pending.delete(row.name as string);
    else stale.push(row.id as number);
  }
  const removed = stale.length + Number(database.prepare("PRAGMA user_version").get()!.user_version);
  if (removed > MAX_REMOVED_SHARE * names.length) {
    database.exec(`
      DELETE FROM notes;
      INSERT INTO note_text (note_text) VALUES ('delete-all');
      INSERT INTO passage_text (passage_text) VALUES ('delete-all');
      PRAGMA user_version = 0;
    `);
    return new Map(all);
  }
  const removals = [
    "DELETE FROM notes WHERE id = :id",
    "DELETE FROM note_text WHERE rowid = :id",
    `DELETE FROM passage_text WHERE rowid BETWEEN CAST(:id AS INT) * ${PASSAGES_PER_NOTE} AND CAST(:id + 1 AS INT) * ${PASSAGES_PER_NOTE} - 1`,
  ].map((sql) => database.prepare(sql));
  for (const removal of removals) for (const id of stale) removal.run({ id });
  database.exec(`PRAGMA user_version = ${removed}`);
  return pending;
}

const INDEXED_APART = /^(?:title|tags|created|commit|session|promoted_\w+)$/;

/** The text of the front matter, less the stamps and the keys that have a column of their own. */
function otherFieldText({ fields, fault, document }: Note): string {
  if (fault) return document.frontMatter!.source;
  return Object.entries(fields).filter(([key]) => !INDEXED_APART.test(key)).map(([, value]) => JSON.stringify(value))
    .join(" ");
}

function addNotes(
  database: DatabaseSync,
  store: Store,
  listing: Listing,
  stamps: Float64Array,
  pending: ReadonlyMap<string, number>,
  progress?: Progress,
): void {
  const addNote = database.prepare("INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL)");
  const addText = database.prepare("INSERT INTO note_text (rowid, title, tags, body) VALUES (?, ?, ?, ?)");
  const addPassage = database.prepare("INSERT INTO passage_text (rowid, body) VALUES (?, ?)");
  let done = 0;
  for (const [name, index] of pending) {
    progress?.(done++, pending.size);
    const note = tryNote(store, name, listing);
    const tags = note?.tags.join("\n").toLowerCase() ?? "";
    const created = (note && createdMs(note)) || Math.abs(stamps[2 * index]);
    const supersedes = itemsOf(note?.fields.supersedes).join("\n");
    const retired = Number(note !== undefined && isRetired(note));
    const id = Number(
      addNote.run(name, stamps[2 * index], stamps[2 * index + 1], `\n${tags}\n`, created, retired, supersedes)
        .lastInsertRowid,
    );
    if (!note) continue;
    const passages = passagesOf(note.document).map((passage) => indexable(withoutComments(note.document, passage)));
    const fileWords = name.slice(name.lastIndexOf("/") + 1).replace(MARKDOWN, "").replace(/^\d{6}-.*/, "");
    addText.run(
      id,
      indexable(`${note.title} ${fileWords}`),
      indexable(tags),
      [...passages, indexable(otherFieldText(note))].join("\n"),
    );
    // Front matter is in no passage, so without this a match in the title would score below one in the text.
    const labels = indexable(`${typeof note.fields.title === "string" ? note.title : ""} ${tags}`);
    passages.forEach((passage, place) => addPassage.run(id * PASSAGES_PER_NOTE + place, `${labels} ${passage}`));
  }
  if (done > 0) progress?.(done, done);
}

export function refreshIndex(
  database: DatabaseSync,
  store: Store,
  listing: Listing,
  stamps: Float64Array,
  progress?: Progress,
): void {
  const manifest = [`${store.folder}\0${listing.names.join("\0")}`, new Uint8Array(stamps.buffer)] as const;
  if (database.prepare("SELECT 1 FROM manifest WHERE names = ? AND stamps = ?").get(...manifest)) return;
  database.exec("BEGIN IMMEDIATE");
  addNotes(database, store, listing, stamps, removeStale(database, listing.names, stamps), progress);
  linkSuccessors(database, listing.names);
  database.exec("DELETE FROM manifest");
  database.prepare("INSERT INTO manifest VALUES (?, ?)").run(...manifest);
  database.exec("COMMIT");
}
