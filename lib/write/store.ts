// The one way into the store: plan under the lock, pass the gate, then write.
import { join } from "node:path";
import { type Finding, isError } from "../document/finding.ts";
import { onDisk, SoulError } from "../project/errors.ts";
import { stateFolderOf } from "../project/root.ts";
import { prepareStateFolder } from "../state/files.ts";
import { withLock } from "../state/lock.ts";
import { recordWrite } from "../state/writes.ts";
import type { Gate } from "../store/gate.ts";
import type { Plan } from "../store/plan_write.ts";
import { showNote, type Store } from "../store/store.ts";
import { finishInterrupted } from "./approved.ts";
import { applyChange } from "./change.ts";

export interface Written {
  /** Null if it was refused. */
  readonly path: string | null;
  readonly outcome: "written" | "unchanged" | "refused";
  readonly findings: readonly Finding[];
}

const LOCK_WAIT_MS = 60_000;

/** Runs `work` while no other soul process writes to the store. */
export async function withStoreLock<T>({ root }: Store, work: () => T | Promise<T>): Promise<T> {
  const stateFolder = stateFolderOf(root);
  onDisk(stateFolder, () => prepareStateFolder(stateFolder));
  const held = await withLock(join(stateFolder, "soul-store.lock"), LOCK_WAIT_MS, () => {
    finishInterrupted(root);
    return work();
  });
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
