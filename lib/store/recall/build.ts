// Makes the rows of the recall index from the store's documents.
import { posix } from "node:path";
import { type Deadline, startDeadline } from "../../base/deadline.ts";
import type { Runtime } from "../../base/runtime.ts";
import { MARKDOWN } from "../../project/include.ts";
import { openRememberingReader } from "../cards.ts";
import { buildCatalogue, type Card, newestFirst, readCard } from "../catalogue.ts";
import type { Listing } from "../listing.ts";
import { isEntry } from "../names.ts";
import type { Note } from "../note.ts";
import type { PathCue } from "../path_cues.ts";
import { findNamesakes, findPathCues, resolveEnding } from "../paths.ts";
import type { Store } from "../store.ts";
import type { Cue } from "./cues.ts";
import { MAX_RECALLED_PER_CONTEXT } from "./limits.ts";
import { findQuoteCues } from "./quotes.ts";
import type { CueRow } from "./table.ts";

// A document that names more files than this is a survey, and is about none of them.
const MAX_NAMED_FILES = 20;
const MAX_FILES_IN_FOCUS = 5;
const WALK_BUDGET_MS = 250;

export function findCues(store: Store, note: Note): (Cue & { readonly offset?: number })[] {
  return [...findPathCues(store, note), ...findQuoteCues(note.document)];
}

/** The rows are incomplete if the deadline passed. What was read by then is remembered, so the next try gets further. */
export function buildRows(
  store: Store,
  listing: Listing,
  runtime: Runtime,
  deadline: Deadline,
): { rows: CueRow[]; isComplete: boolean } {
  // On a very large store the deadline passes even when nothing is left to read.
  let isComplete = true;
  const noting = { ...deadline, hasPassed: (): boolean => !(isComplete &&= !deadline.hasPassed()) };
  const reader = openRememberingReader(store, listing, runtime, noting, "cues", (note): [Card, Cue[]] => [
    readCard(note),
    findCues(store, note).map(({ offset: _, ...cue }) => cue),
  ]);
  const notes = reader.read(listing.names.filter((name) => !isEntry(name)));
  // Until every note is read, any of them may be one that an unread note supersedes.
  const knowsStanding = isComplete;
  const all = [...notes, ...reader.read(listing.names.filter(isEntry).sort().reverse())];
  reader.save();
  if (!knowsStanding) return { rows: [], isComplete };

  const cuesByName = new Map(all.map(([{ name }, cues]) => [name, cues]));
  const standing = [...buildCatalogue(store, all.map(([card]) => card)).values()]
    .filter(({ kind, standing }) => standing !== "retired" && kind !== "hub" && kind !== "template");
  const pathsIn = (cues: readonly Cue[]): PathCue[] =>
    cues.filter((cue): cue is PathCue => cue.kind === "path" || cue.kind === "ending");
  const wanted = new Set(all.flatMap(([, cues]) => pathsIn(cues).map(({ text }) => posix.basename(text))));
  const namesakes = findNamesakes(store.root, wanted, startDeadline(WALK_BUDGET_MS));

  const rows = new Map<string, { cue: Cue; documents: [string, number][] }>();
  const rowOf = (cue: Cue) => {
    const id = `${cue.kind} ${cue.text}`;
    return rows.get(id) ??
      rows.set(id, { cue: cue.kind === "quote" ? cue : resolveEnding(cue, namesakes), documents: [] }).get(id)!;
  };
  const countFiles = (name: string): number =>
    new Set(
      pathsIn(cuesByName.get(name)!).map((cue) => (rowOf(cue).cue as PathCue).file ?? cue.text)
        .filter((file) => !MARKDOWN.test(file) && (namesakes?.get(posix.basename(file))?.includes(file) ?? !namesakes)),
    ).size;
  // A document about a few files comes before a plan or a report that lists many.
  const ranked = newestFirst(standing, runtime.nowMs()).map(({ name }) => ({ name, files: countFiles(name) }))
    .filter(({ files }) => files <= MAX_NAMED_FILES)
    .sort((a, b) => Number(a.files > MAX_FILES_IN_FOCUS) - Number(b.files > MAX_FILES_IN_FOCUS));
  ranked.forEach(({ name }, rank) => {
    for (const { documents } of new Set(cuesByName.get(name)!.map(rowOf))) {
      if (documents.length < MAX_RECALLED_PER_CONTEXT) documents.push([name, rank]);
    }
  });
  return { rows: [...rows.values()].filter(({ documents }) => documents.length > 0), isComplete };
}
