// The one way into the store: plan under the lock, pass the gate, then write.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Finding, isError } from "../document/finding.ts";
import { hasCode, messageOf, SoulError } from "../project/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../project/limits.ts";
import { readBytes } from "../project/read.ts";
import { stateFolderOf } from "../project/root.ts";
import { prepareStateFolder } from "../state/files.ts";
import { withLock } from "../state/lock.ts";
import { recordWrite } from "../state/writes.ts";
import { type Change, landingOf } from "../store/change.ts";
import type { Gate } from "../store/gate.ts";
import type { Plan } from "../store/plan_write.ts";
import { showNote, type Store } from "../store/store.ts";
import { writeAtomically } from "./atomic.ts";

export interface Written {
  /** Null if it was refused. */
  readonly path: string | null;
  readonly outcome: "written" | "unchanged" | "refused";
  readonly findings: readonly Finding[];
}

const LOCK_WAIT_MS = 60_000;

/** Throws an input error for a full or read-only disk, which leaves the old file whole. */
function onDisk<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (!hasCode(cause, "ENOSPC", "EDQUOT", "EFBIG", "EROFS", "EACCES", "EPERM", "ENOTDIR", "EEXIST", "ENAMETOOLONG")) {
      throw cause;
    }
    throw new SoulError("input", `was not written: ${messageOf(cause)}`, { path, cause });
  }
}

export function applyChange(store: Store, { name, before, text }: Change): void {
  onDisk(showNote(store, name), () => {
    const path = landingOf(store, name);
    if (text === null) return rmSync(path, { force: true });
    const bom = before !== null && readBytes(path, MAX_DOCUMENT_BYTES)?.[0] === 0xef && !/^[\uf000-\uffff]/.test(before)
      ? "\ufeff"
      : "";
    writeAtomically(path, bom + text, before === null ? "create" : "replace");
  });
}

/** Runs `work` while no other soul process writes to the store. */
export async function withStoreLock<T>({ root }: Store, work: () => T | Promise<T>): Promise<T> {
  const stateFolder = stateFolderOf(root);
  onDisk(stateFolder, () => prepareStateFolder(stateFolder));
  const held = await withLock(join(stateFolder, "soul-store.lock"), LOCK_WAIT_MS, work);
  if (held) return held.result;
  throw new SoulError("input", `another write has held the store for ${LOCK_WAIT_MS / 1000} seconds: try again`);
}

export function writeThroughGate(
  store: Store,
  gate: Gate,
  plan: () => Plan | Promise<Plan>,
  nowMs: () => number,
): Promise<Written> {
  return withStoreLock(store, async (): Promise<Written> => {
    const { name, changes } = await plan();
    const findings = gate.checkChanges(store, changes);
    if (findings.some(isError)) return { path: null, outcome: "refused", findings };
    for (const change of changes) applyChange(store, change);
    const path = showNote(store, name);
    try {
      if (changes.length > 0) recordWrite(store.root, { path, atMs: nowMs() });
    } catch {
      // The document is safe; at worst the agent gets a nudge that it did not need.
    }
    return { path, outcome: changes.length > 0 ? "written" : "unchanged", findings };
  });
}
