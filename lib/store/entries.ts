// The journal, newest first, read only as far as the caller goes.
import { lstatSync } from "node:fs";
import { basename, join } from "node:path";
import type { Deadline } from "../base/deadline.ts";
import { listPaths } from "../base/files.ts";
import { JOURNAL } from "../project/store_folder.ts";
import { createdMs, type NoteOpening, tryOpening } from "./note.ts";
import { MARKDOWN, type Store } from "./store.ts";

export interface EntryOptions {
  /** How much of each entry to read. */
  readonly maxBytes: number;
  readonly deadline: Deadline;
  /** Hears of each folder and file that is looked at. */
  touched(path: string): void;
}

const timeOf = (file: string): string | undefined => /^\d{6}(?=-)/.exec(file)?.[0];

/** Past the deadline it reads no more, so that a journal of any size cannot stall its caller. */
export function* newestEntries(store: Store, options: EntryOptions, folder = JOURNAL): Generator<NoteOpening> {
  const { maxBytes, deadline, touched } = options;
  const path = join(store.folder, folder);
  touched(path);
  if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  // Dates sort as text. A day's folder comes before its day file, and names with no date come last.
  const keyOf = (file: string): string => `${Number(/^\d/.test(file))}${MARKDOWN.test(file) ? file : `${file}~`}`;
  const files = listPaths(path, (file) => file[0] !== ".").map((file) => basename(file))
    .sort((a, b) => keyOf(a) < keyOf(b) ? 1 : -1);
  for (let index = 0; index < files.length && !deadline.hasPassed();) {
    const first = files[index++];
    if (!MARKDOWN.test(first)) {
      yield* newestEntries(store, options, `${folder}/${first}`);
      continue;
    }
    // Only the front matter can order the entries of one second.
    const tied = [first];
    while (timeOf(first) !== undefined && timeOf(files[index] ?? "") === timeOf(first)) tied.push(files[index++]);
    const notes = tied.flatMap((file) => {
      touched(join(path, file));
      return deadline.hasPassed() ? [] : tryOpening(store, `${folder}/${file}`, maxBytes) ?? [];
    });
    for (const note of notes.sort((a, b) => createdMs(b) - createdMs(a) || 0)) {
      yield note;
      if (deadline.hasPassed()) return;
    }
  }
}
