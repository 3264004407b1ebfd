// Applies the changes that a person has approved: all of them or none, even if the process is killed part of the way.
import { appendFileSync, lstatSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { ignoreInputErrors, onDisk, SoulError } from "../base/errors.ts";
import { entryExists, readBytes } from "../base/files.ts";
import { parseObject } from "../base/json.ts";
import { isInside, showPath } from "../base/paths.ts";
import type { Runtime } from "../base/runtime.ts";
import { readHead } from "../git/head.ts";
import { stateFolderOf } from "../project/root.ts";
import { folderStamp, inspectFile, PRIVATE } from "../state/files.ts";
import { statePath } from "../state/names.ts";
import { type Change, changedTargets, currentText } from "../store/change.ts";
import { pathFromRoot, type Store } from "../store/store.ts";
import { writeAtomically } from "./atomic.ts";
import { applyChange } from "./change.ts";

export interface Writer extends Runtime {
  /** Tells the user about a side effect of their command. */
  readonly notify?: (message: string) => void;
}

/** The record of an approval. In its file, one line feed follows for each change that has been made. */
interface ApprovalRecord {
  /** The `folderStamp` of the state folder. A record without it came with a clone, and nobody here approved it. */
  readonly stamp: string;
  /** Its paths are relative to the root if they lie inside it, since a project may be moved. */
  readonly store: Store;
  readonly changes: readonly Change[];
  /** The branch and commit of the store's repository. */
  readonly head: string;
  /** The inode and change time of each document before its change. They reveal that git has restored the same text. */
  readonly fileStamps: readonly string[];
}

function describeHead({ root }: Store, runtime: Runtime): string {
  const { branch, commit } = readHead(root, runtime);
  return `${branch} ${commit}`;
}

function stampFile({ folder }: Store, { name }: Change): string {
  const stats = ignoreInputErrors(() => lstatSync(join(folder, name), { throwIfNoEntry: false }));
  return stats ? `${stats.ino} ${stats.ctimeMs}` : "";
}

/**
 * Whether the change was made, even if the document has been edited since. A wrong "no" would undo the other changes,
 * and could delete the parts of a split document whose original no longer has their text.
 */
function wasMade(store: Store, { name, before, text }: Change): boolean {
  const current = currentText(store, name);
  if (current === text) return true;
  if (current === before || typeof current !== "string" || text === null) return false;
  const [old, next, now] = [before ?? "", text, current].map((side) => new Set(side.split(/\r?\n/)));
  const isMostlyAsPlanned = (lines: readonly string[]): boolean =>
    2 * lines.filter((line) => now.has(line) === next.has(line)).length >= lines.length;
  return [[...old].filter((line) => !next.has(line)), [...next].filter((line) => !old.has(line))]
    .every(isMostlyAsPlanned);
}

/**
 * Reverts the changes in reverse order. A new document is kept if another document could not be restored, because it
 * may now hold the only copy of text that was moved.
 */
function undo(root: string, store: Store, changes: readonly Change[]): void {
  let isRestored = true;
  for (const change of changes.toReversed()) {
    const { name, before, text } = change;
    if (currentText(store, name) !== text) isRestored &&= before === null || !wasMade(store, change);
    else if (before !== null || isRestored) applyChange(root, store, { ...change, before: text, text: before });
  }
}

/**
 * Applies the changes from index `first` on. If the process is killed, the next holder of the lock finds the record.
 */
function applyFrom(root: string, store: Store, changes: readonly Change[], first: number): void {
  try {
    for (const change of changes.slice(first)) {
      applyChange(root, store, change);
      onDisk(statePath(root, "approval"), () => appendFileSync(statePath(root, "approval"), "\n"));
    }
  } catch (error) {
    undo(root, store, changes);
    rmSync(statePath(root, "approval"));
    throw error;
  }
}

/**
 * Finishes, undoes or drops an interrupted change, and says which. `recorded` counts the documents recorded as done.
 */
function recover(root: string, runtime: Runtime, record: ApprovalRecord, recorded: number): string {
  const { store, changes, head, fileStamps } = record;
  if (describeHead(store, runtime) !== head) {
    return "was dropped, since HEAD has moved: some of these files may already be changed, so check git status";
  }
  const made = changes.map((change) => wasMade(store, change));
  if (!made.includes(true)) return "was dropped, since none of the files has the change";
  const next = made.lastIndexOf(true) + 1;
  const rest = changes.slice(next);
  const isUntouched = next >= recorded && !made.slice(0, next).includes(false) &&
    isDeepStrictEqual(rest.map((change) => stampFile(store, change)), fileStamps.slice(next));
  if (!isUntouched || changedTargets(store, rest).length > 0) {
    undo(root, store, changes);
    return "was undone, since someone has edited or discarded a part of it";
  }
  applyFrom(root, store, changes, next);
  return "has now been finished";
}

/** Deals with an approved change that a kill interrupted, if there is one. The caller holds the store's lock. */
export function settleInterrupted(root: string, writer: Writer): void {
  const path = statePath(root, "approval");
  if (!entryExists(path)) return;
  const text = ignoreInputErrors(() => inspectFile(path) && readBytes(path, Infinity))?.toString() ?? "";
  const record = parseObject(text) as ApprovalRecord | undefined;
  if (record?.stamp === folderStamp(stateFolderOf(root))) {
    const store = {
      ...record.store,
      folder: resolve(root, record.store.folder),
      root: resolve(root, record.store.root),
    };
    const outcome = recover(root, writer, { ...record, store }, text.length - text.trimEnd().length);
    const paths = record.changes.map(({ name }) => pathFromRoot(store, name)).join(", ");
    writer.notify?.(`an approved change to ${paths} was interrupted, and ${outcome}`);
  }
  rmSync(path, { force: true, recursive: true });
}

export function refuseIfChanged(store: Store, changes: readonly Change[]): void {
  const [changed] = changedTargets(store, changes);
  if (changed === undefined) return;
  throw new SoulError("input", "has changed since this was planned, so nothing was applied: start again", {
    path: pathFromRoot(store, changed),
  });
}

/** `root` is the project whose lock the caller holds. `store` may belong to another project. */
export function applyApproved(root: string, runtime: Runtime, store: Store, changes: readonly Change[]): void {
  refuseIfChanged(store, changes);
  const portable = (path: string): string => isInside(root, path) ? showPath(root, path) : path;
  const record: ApprovalRecord = {
    stamp: folderStamp(stateFolderOf(root)),
    store: { ...store, folder: portable(store.folder), root: portable(store.root) },
    changes,
    head: describeHead(store, runtime),
    fileStamps: changes.map((change) => stampFile(store, change)),
  };
  const path = statePath(root, "approval");
  onDisk(path, () => writeAtomically({ path, shown: path, content: JSON.stringify(record), mode: PRIVATE, root }));
  applyFrom(root, store, changes, 0);
  rmSync(path);
}
