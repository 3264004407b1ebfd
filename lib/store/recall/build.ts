// Makes the rows of the recall index from the store's documents.
import { posix } from "node:path";
import { type Deadline, startDeadline } from "../../base/deadline.ts";
import type { Runtime } from "../../base/runtime.ts";
import { openRememberingReader } from "../cards.ts";
import { buildCatalogue, type Card, newestFirst, readCard } from "../catalogue.ts";
import type { Listing } from "../listing.ts";
import { isEntry } from "../names.ts";
import type { Note } from "../note.ts";
import { findNamesakes, findPathCues, resolveEnding } from "../paths.ts";
import { pathFromRoot, type Store } from "../store.ts";
import type { Cue } from "./cues.ts";
import { MAX_RECALLED_PER_CONTEXT } from "./limits.ts";
import { findQuoteCues } from "./quotes.ts";
import type { CueRow } from "./table.ts";

// A document that names more files than this is a survey, and is about none of them.
const MAX_NAMED_FILES = 20;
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
  const reader = openRememberingReader(store, listing, runtime, deadline, "cues", (note): [Card, Cue[]] => [
    readCard(note),
    findCues(store, note).map(({ offset: _, ...cue }) => cue),
  ]);
  const notes = reader.read(listing.names.filter((name) => !isEntry(name)));
  // Until every note is read, any of them may be one that an unread note supersedes.
  const knowsStanding = !deadline.hasPassed();
  const all = [...notes, ...reader.read(listing.names.filter(isEntry).sort().reverse())];
  const isComplete = !deadline.hasPassed();
  reader.save();
  if (!knowsStanding) return { rows: [], isComplete };

  const cuesByName = new Map(all.map(([{ name }, cues]) => [name, cues]));
  const standing = [...buildCatalogue(store, all.map(([card]) => card)).values()]
    .filter(({ kind, standing }) => standing !== "retired" && kind !== "hub" && kind !== "template");
  const isFile = ({ kind }: Cue): boolean => kind === "path" || kind === "ending";
  const wanted = new Set(all.flatMap(([, cues]) => cues.filter(isFile).map(({ text }) => posix.basename(text))));
  const namesakes = findNamesakes(store.root, wanted, startDeadline(WALK_BUDGET_MS));
  const documents = new Set(listing.names.map((name) => posix.basename(pathFromRoot(store, name))));
  const isProjectFile = (cue: Cue): boolean => {
    const base = posix.basename(cue.text);
    return isFile(cue) && !documents.has(base) && (namesakes?.has(base) ?? true);
  };

  const rows = new Map<string, { cue: Cue; names: string[] }>();
  for (const { name } of newestFirst(standing, runtime.nowMs())) {
    const cues = cuesByName.get(name)!;
    if (cues.filter(isProjectFile).length > MAX_NAMED_FILES) continue;
    for (const cue of cues) {
      const id = `${cue.kind} ${cue.text}`;
      if (!rows.has(id)) rows.set(id, { cue: cue.kind === "quote" ? cue : resolveEnding(cue, namesakes), names: [] });
      const { names } = rows.get(id)!;
      if (names.length < MAX_RECALLED_PER_CONTEXT && names.at(-1) !== name) names.push(name);
    }
  }
  return { rows: [...rows.values()], isComplete };
}
