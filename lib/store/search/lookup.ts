import type { DatabaseSync } from "node:sqlite";
import { abbreviate } from "../../base/printable.ts";
import { indexLines } from "../../base/ranges.ts";
import { stateFolderOf } from "../../project/root.ts";
import { HUB } from "../../project/store_folder.ts";
import { sanitise } from "../../sanitise/sanitise.ts";
import { redactSecrets } from "../../sanitise/secrets/find.ts";
import { bareTag, tryNote } from "../note.ts";
import { listNotes, showNote, type Store } from "../store.ts";
import { withIndex } from "./database.ts";
import { excerptOf, passagesOf } from "./passages.ts";
import { PASSAGES_PER_NOTE, type Progress, refreshIndex, stampNotes } from "./refresh.ts";
import { matchAny, termsOf } from "./terms.ts";
import type { StoreWatch } from "./watch.ts";

export interface Query {
  readonly text: string;
  readonly limit: number;
  /** A document has to have all of them. */
  readonly tags: readonly string[];
  readonly sinceMs?: number;
}

export interface Hit {
  readonly path: string;
  readonly title: string;
  readonly line: number;
  readonly excerpt: string;
  readonly score: number;
  readonly superseded?: true;
  readonly superseded_by?: string;
}

interface Ranked {
  readonly id: number;
  readonly name: string;
  readonly retired: number;
  readonly successor: string | null;
  readonly created: number;
  score: number;
  passage?: number;
}

const [TITLE_WEIGHT, TAG_WEIGHT] = [4, 3];
// A superseded document is seldom the answer, and the hub only repeats other documents' titles.
const DEMOTION = 0.4;
// The best passage can lift a document this far, at most.
const MIN_CANDIDATES = 50;
const MAX_TITLE_CHARS = 120;

function rank(database: DatabaseSync, match: string, { limit, tags, sinceMs }: Query): Ranked[] {
  const filters = [...tags.map(() => "instr(tags, ?)"), ...sinceMs === undefined ? [] : ["created >= ?"]];
  const values = [
    ...tags.map((tag) => `\n${bareTag(tag).toLowerCase()}\n`),
    ...sinceMs === undefined ? [] : [sinceMs],
  ];
  const candidates = database.prepare(`
    SELECT id, name, retired, successor, created, score FROM notes JOIN (
      SELECT rowid AS id, -bm25(note_text, ${TITLE_WEIGHT}, ${TAG_WEIGHT}, 1) AS score FROM note_text
      WHERE note_text MATCH ? ${
    filters.length > 0 ? `AND +rowid IN (SELECT id FROM notes WHERE ${filters.join(" AND ")})` : ""
  }
      ORDER BY score DESC LIMIT ?
    ) USING (id)`).all(match, ...values, Math.max(MIN_CANDIDATES, 3 * limit)) as unknown as Ranked[];
  const byId = new Map(candidates.map((candidate) => [candidate.id, candidate]));
  const passages = database.prepare(`
    SELECT rowid AS id, -bm25(passage_text) AS score FROM passage_text
    WHERE passage_text MATCH ? AND rowid / ${PASSAGES_PER_NOTE} IN (${[...byId.keys()].join()}) ORDER BY score DESC`);
  for (const { id, score } of passages.all(match) as { id: number; score: number }[]) {
    const note = byId.get(Math.floor(id / PASSAGES_PER_NOTE))!;
    if (note.passage !== undefined) continue;
    note.passage = id % PASSAGES_PER_NOTE;
    note.score += score;
  }
  for (const note of candidates) {
    if (note.retired || note.successor !== null || note.name === HUB) note.score *= DEMOTION;
  }
  return candidates.sort((a, b) => b.score - a.score || b.created - a.created || (a.name < b.name ? -1 : 1)).slice(
    0,
    limit,
  );
}

function describe(
  store: Store,
  { name, passage = 0, score, retired, successor }: Ranked,
  terms: readonly string[],
): Hit[] {
  const note = tryNote(store, name);
  if (!note) return [];
  const { document, title } = note;
  const { offset, excerpt } = excerptOf(document, passagesOf(document)[passage] ?? { start: 0, end: 0 }, terms);
  return [{
    path: redactSecrets(showNote(store, name)),
    title: abbreviate(sanitise(title, { isNote: true }).text, MAX_TITLE_CHARS),
    line: indexLines(document.text.slice(0, offset)).lineAt(offset),
    excerpt,
    score: Number(score.toPrecision(4)),
    superseded: retired || successor !== null ? true : undefined,
    superseded_by: successor === null ? undefined : redactSecrets(showNote(store, successor)),
  }];
}

export interface SearchOptions {
  readonly nowMs: number;
  readonly progress?: Progress;
  /** Spares a long-lived caller the walk while nothing has changed. */
  readonly watch?: StoreWatch;
}

/** One hit for each document, best first. */
export async function lookUp(store: Store, query: Query, { nowMs, progress, watch }: SearchOptions): Promise<Hit[]> {
  const terms = termsOf(query.text);
  if (terms.length === 0) return [];
  const search = (): Hit[] => {
    const listing = watch?.listing(store) ?? listNotes(store);
    const stamps = watch?.remember("stamps", () => stampNotes(store, listing, nowMs)) ??
      stampNotes(store, listing, nowMs);
    const ranked = withIndex(stateFolderOf(store.root), (database) => {
      refreshIndex(database, store, listing, stamps, progress);
      return rank(database, matchAny(terms), query);
    });
    return ranked.flatMap((note) => describe(store, note, terms));
  };
  await watch?.catchUp(store);
  return watch ? watch.remember(JSON.stringify(query), search) : search();
}
