// Applies the changes that a person has approved: all of them or none, across a kill too.
import { rmSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { onDisk, SoulError, unlessRefused } from "../project/errors.ts";
import { parseObject } from "../project/json.ts";
import { isInside, showPath } from "../project/location.ts";
import { readBytes } from "../project/read.ts";
import { entryExists, stateFolderOf } from "../project/root.ts";
import { folderStamp, inspectFile } from "../state/files.ts";
import { type Change, landingOf } from "../store/change.ts";
import { intentFile } from "../store/curate/intent.ts";
import { changedTargets, currentText } from "../store/curate/proposals.ts";
import { showNote, type Store } from "../store/store.ts";
import { removeDrafts, writeAtomically } from "./atomic.ts";
import { applyChange } from "./change.ts";

interface Intent {
  /** An intent that came with a clone was approved by nobody. */
  readonly stamp: string;
  /** Its paths are from the root if they lie inside it, since a project may be moved. */
  readonly store: Store;
  readonly changes: readonly Change[];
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
function undo(store: Store, changes: readonly Change[]): void {
  let isRestored = true;
  for (const change of changes.toReversed()) {
    const { name, before, text } = change;
    if (currentText(store, name) !== text) isRestored &&= before === null || !wasMade(store, change);
    else if (before !== null || isRestored) applyChange(store, { name, before: text, text: before });
  }
}

/** If this is killed, the intent stays, and the next holder of the lock goes on from where it stopped. */
function carryOut(root: string, store: Store, changes: readonly Change[]): void {
  const left = changes.filter((change) => !wasMade(store, change));
  try {
    // Something else has changed one of them since the kill, so the whole no longer applies.
    if (changedTargets(store, left).length > 0) undo(store, changes);
    else for (const change of left) applyChange(store, change);
  } catch (error) {
    undo(store, changes);
    rmSync(intentFile(root));
    throw error;
  }
  rmSync(intentFile(root));
}

/** The caller holds the store's lock. */
export function finishInterrupted(root: string): void {
  const path = intentFile(root);
  if (!entryExists(path)) return;
  const bytes = unlessRefused(() => inspectFile(path) && readBytes(path, Infinity));
  const intent = parseObject(bytes?.toString() ?? "") as Intent | undefined;
  if (intent?.stamp !== folderStamp(stateFolderOf(root))) return rmSync(path, { force: true, recursive: true });
  const store = { ...intent.store, folder: resolve(root, intent.store.folder), root: resolve(root, intent.store.root) };
  for (const { name } of intent.changes) unlessRefused(() => removeDrafts(dirname(landingOf(store, name))));
  carryOut(root, store, intent.changes);
}

export function refuseIfChanged(store: Store, changes: readonly Change[]): void {
  const [changed] = changedTargets(store, changes);
  if (changed === undefined) return;
  throw new SoulError("input", "has changed since this was planned, so nothing was applied: start again", {
    path: showNote(store, changed),
  });
}

/** `root` is the project whose lock the caller holds; `store` may be another's. */
export function applyApproved(root: string, store: Store, changes: readonly Change[]): void {
  refuseIfChanged(store, changes);
  const portable = (path: string): string => isInside(root, path) ? showPath(root, path) : path;
  const intent: Intent = {
    stamp: folderStamp(stateFolderOf(root)),
    store: { ...store, folder: portable(store.folder), root: portable(store.root) },
    changes,
  };
  onDisk(intentFile(root), () => writeAtomically(intentFile(root), JSON.stringify(intent)));
  carryOut(root, store, changes);
}
