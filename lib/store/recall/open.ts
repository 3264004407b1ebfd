// Opens the recall index. Looking at every file of the store after each tool call would be too slow, so most calls look
// only at the files and folders that changed last. The index only proposes: what is shown is read from the files.
import { ignoreInputErrors } from "../../base/errors.ts";
import { readRange, withFile } from "../../base/files.ts";
import type { Runtime } from "../../base/runtime.ts";
import { stateFolderOf } from "../../project/root.ts";
import { hasStamps, openCacheFile, stampOf } from "../../state/cache.ts";
import { inspectFile, PRIVATE, replaceStateFile } from "../../state/files.ts";
import { prepareStateFolder } from "../../state/folder.ts";
import { statePath } from "../../state/names.ts";
import type { Store } from "../store.ts";
import { type CueRow, searchTable } from "./table.ts";

export interface IndexState {
  /** Absent if the project has no store, or recall is off. */
  readonly store?: Store;
  readonly builtMs: number;
  /** Of the names and stamps of the store's files. Absent if the index is incomplete. */
  readonly digest?: string;
  readonly watched: readonly string[];
  readonly stamps: readonly number[];
}

interface SavedState extends IndexState {
  /** The latest sessions, each of which began with a new index. */
  readonly sessions: readonly string[];
  readonly tableStamp: number;
}

export interface RecallIndex {
  readonly store: Store;
  search(keys: readonly number[]): CueRow[];
}

// The index also depends on the names of the project's files, which nothing watches.
const REBUILD_AFTER_MS = 60_000;
const MAX_SESSIONS = 8;

/** `mayHaveChanged` says whether the tool call could have changed the store. Undefined if there is nothing to recall. */
export async function openRecallIndex(
  root: string,
  runtime: Runtime,
  sessionId: string,
  mayHaveChanged: (store: Store) => boolean,
): Promise<RecallIndex | undefined> {
  const tablePath = `${statePath(root, "cache", "recall")}.table`;
  const stampTable = (): number => stampOf(inspectFile(tablePath));
  const openSavedTable = ({ store }: IndexState): RecallIndex | undefined =>
    store && {
      store,
      search: (keys) =>
        withFile(tablePath, (descriptor) => searchTable((at, length) => readRange(descriptor, at, length), keys)) ?? [],
    };
  const stored = openCacheFile<SavedState>(root, runtime, "recall")?.stored;
  const isRecent = stored?.sessions.includes(sessionId) &&
    Math.abs(runtime.nowMs() - stored.builtMs) < REBUILD_AFTER_MS;
  const known = isRecent && stored!.digest !== undefined && stored!.tableStamp === stampTable() ? stored : undefined;
  const needsCheck = !known || (known.store && mayHaveChanged(known.store)) || !hasStamps(known.watched, known.stamps);
  if (!needsCheck) return openSavedTable(known);

  ignoreInputErrors(() => prepareStateFolder(stateFolderOf(root)));
  const { state, table } = (await import("./refresh.ts")).refreshIndex(runtime, known);
  const sessions = [...new Set([sessionId, ...stored?.sessions ?? []])].slice(0, MAX_SESSIONS);
  ignoreInputErrors(() => {
    if (table) replaceStateFile(tablePath, table, PRIVATE);
    openCacheFile<SavedState>(root, runtime, "recall")?.save({ ...state, sessions, tableStamp: stampTable() });
  });
  if (!table) return openSavedTable(state);
  return { store: state.store!, search: (keys) => searchTable((at, length) => table.subarray(at, at + length), keys) };
}
