// Applies the changes that a person has approved: all of them or none, across a kill too.
import { rmSync } from "node:fs";
import { onDisk, SoulError, unlessRefused } from "../project/errors.ts";
import { parseObject } from "../project/json.ts";
import { readBytes } from "../project/read.ts";
import { entryExists, stateFolderOf } from "../project/root.ts";
import { folderStamp, inspectFile } from "../state/files.ts";
import { type Change, readForChange } from "../store/change.ts";
import { intentFile } from "../store/curate/intent.ts";
import { changedTargets } from "../store/curate/proposals.ts";
import { showNote, type Store } from "../store/store.ts";
import { writeAtomically } from "./atomic.ts";
import { applyChange } from "./change.ts";

interface Intent {
  /** An intent that came with a clone was approved by nobody. */
  readonly stamp: string;
  readonly store: Store;
  readonly changes: readonly Change[];
}

function undo(store: Store, changes: readonly Change[]): void {
  for (const { name, before, text } of changes.toReversed()) {
    if (unlessRefused(() => readForChange(store, name)) === text) {
      applyChange(store, { name, before: text, text: before });
    }
  }
}

/** If this is killed, the intent stays, and the next holder of the lock goes on from where it stopped. */
function carryOut(root: string, { store, changes }: Intent): void {
  const left = changes.filter(({ name, text }) => unlessRefused(() => readForChange(store, name)) !== text);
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
  const intent = parseObject(unlessRefused(() => inspectFile(path) && readBytes(path, Infinity))?.toString() ?? "") as
    | Intent
    | undefined;
  if (intent?.stamp === folderStamp(stateFolderOf(root))) carryOut(root, intent);
  else rmSync(path, { force: true });
}

export function refuseIfChanged(store: Store, changes: readonly Change[]): void {
  const [changed] = changedTargets(store, changes);
  if (changed === undefined) return;
  throw new SoulError("input", "has changed since this was planned, so nothing was applied", {
    path: showNote(store, changed),
  });
}

/** `root` is the project whose lock the caller holds; `store` may be another's. */
export function applyApproved(root: string, store: Store, changes: readonly Change[]): void {
  refuseIfChanged(store, changes);
  const intent: Intent = { stamp: folderStamp(stateFolderOf(root)), store, changes };
  onDisk(intentFile(root), () => writeAtomically(intentFile(root), JSON.stringify(intent)));
  carryOut(root, intent);
}
