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
  /** Absent if there is none, or if recall is off. */
  readonly store?: Store;
  /** When every file was last looked at. */
  readonly checkedMs: number;
  /** Of what was seen then. Absent if the index has to be made again. */
  readonly digest?: string;
  readonly watched: readonly string[];
  readonly stamps: readonly number[];
}

interface SavedState extends IndexState {
  /** The latest sessions, each of which began with a look at every file. */
  readonly sessions: readonly string[];
  readonly tableStamp: number;
}

export interface RecallIndex {
  readonly store: Store;
  search(keys: readonly number[]): CueRow[];
}

const MAX_TRUST_MS = 60_000;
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
  const onFile = ({ store }: IndexState): RecallIndex | undefined =>
    store && {
      store,
      search: (keys) =>
        withFile(tablePath, (descriptor) => searchTable((at, length) => readRange(descriptor, at, length), keys)) ?? [],
    };
  const stored = openCacheFile<SavedState>(root, runtime, "recall")?.stored;
  const known = stored?.tableStamp === stampTable() ? stored : undefined;
  const isTrusted = known?.digest !== undefined && known.sessions.includes(sessionId) &&
    Math.abs(runtime.nowMs() - known.checkedMs) < MAX_TRUST_MS && !(known.store && mayHaveChanged(known.store)) &&
    hasStamps(known.watched, known.stamps);
  if (isTrusted) return onFile(known);

  ignoreInputErrors(() => prepareStateFolder(stateFolderOf(root)));
  const { state, table } = (await import("./refresh.ts")).refreshIndex(runtime, known);
  const sessions = [...new Set([sessionId, ...known?.sessions ?? []])].slice(0, MAX_SESSIONS);
  ignoreInputErrors(() => {
    if (table) replaceStateFile(tablePath, table, PRIVATE);
    openCacheFile<SavedState>(root, runtime, "recall")?.save({ ...state, sessions, tableStamp: stampTable() });
  });
  if (!table) return onFile(state);
  return { store: state.store!, search: (keys) => searchTable((at, length) => table.subarray(at, at + length), keys) };
}
