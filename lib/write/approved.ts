// Applies the changes that a person has approved: all of them or none, across a kill too.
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
import { showNote, type Store } from "../store/store.ts";
import { writeAtomically } from "./atomic.ts";
import { applyChange } from "./change.ts";

export interface Writer extends Runtime {
  /** Tells the user of something that happened beside what they asked for. */
  readonly notify?: (message: string) => void;
}

/** The record of an approval. In its file, one line feed follows for each change that has been made. */
interface ApprovalRecord {
  /** A record that came with a clone was approved by nobody. */
  readonly stamp: string;
  /** Its paths are from the root if they lie inside it, since a project may be moved. */
  readonly store: Store;
  readonly changes: readonly Change[];
  /** The branch and commit of the store's repository. */
  readonly head: string;
  /** Of each document before its change. A document that git has restored has the same text and another stamp. */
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
 * Whether the change was made, even if the document has been edited since. To mistake that for one that was not made
 * would undo the rest, and so delete the parts of a document that no longer has their text.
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

/** New documents go last, and stay if a document that may have given them its text could not be put back. */
function undo(root: string, store: Store, changes: readonly Change[]): void {
  let isRestored = true;
  for (const change of changes.toReversed()) {
    const { name, before, text } = change;
    if (currentText(store, name) !== text) isRestored &&= before === null || !wasMade(store, change);
    else if (before !== null || isRestored) applyChange(root, store, { ...change, before: text, text: before });
  }
}

/** Makes the changes from the one at `first` on. If this is killed, the record stays for the next holder of the lock. */
function carryOut(root: string, store: Store, changes: readonly Change[], first: number): void {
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

/** Finishes or undoes the change, and says which. `recorded` is how many of its documents were known to be done. */
function settle(root: string, runtime: Runtime, record: ApprovalRecord, recorded: number): string {
  const { store, changes, head, fileStamps } = record;
  if (describeHead(store, runtime) !== head) {
    return "was dropped, since HEAD has moved: some of these files may already be changed, so check git status";
  }
  const made = changes.map((change) => wasMade(store, change));
  if (!made.includes(true)) return "was dropped, since none of it is on the disk";
  const next = made.lastIndexOf(true) + 1;
  const rest = changes.slice(next);
  const isUntouched = next >= recorded && !made.slice(0, next).includes(false) &&
    isDeepStrictEqual(rest.map((change) => stampFile(store, change)), fileStamps.slice(next));
  if (!isUntouched || changedTargets(store, rest).length > 0) {
    undo(root, store, changes);
    return "was undone, since someone has edited or discarded a part of it";
  }
  carryOut(root, store, changes, next);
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
    const outcome = settle(root, writer, { ...record, store }, text.length - text.trimEnd().length);
    const paths = record.changes.map(({ name }) => showNote(store, name)).join(", ");
    writer.notify?.(`an approved change to ${paths} was interrupted, and ${outcome}`);
  }
  rmSync(path, { force: true, recursive: true });
}

export function refuseIfChanged(store: Store, changes: readonly Change[]): void {
  const [changed] = changedTargets(store, changes);
  if (changed === undefined) return;
  throw new SoulError("input", "has changed since this was planned, so nothing was applied: start again", {
    path: showNote(store, changed),
  });
}

/** `root` is the project whose lock the caller holds; `store` may be another's. */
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
  carryOut(root, store, changes, 0);
  rmSync(path);
}
