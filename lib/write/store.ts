// Writes to the store: takes the lock, plans the change, checks it with the gate, and then applies it.
import { ignoreInputErrors, onDisk, SoulError } from "../base/errors.ts";
import { type Finding, isError } from "../base/finding.ts";
import { isTracked } from "../git/paths.ts";
import { stateFolderOf } from "../project/root.ts";
import { HUB_TEXT } from "../project/store_folder.ts";
import { narrowIgnoreFile, prepareStateFolder } from "../state/folder.ts";
import { withLock } from "../state/lock.ts";
import { statePath } from "../state/names.ts";
import { recordWrite } from "../state/writes.ts";
import { requireCheckedOut } from "../store/checkout.ts";
import type { Gate } from "../store/gate/gate.ts";
import { planHub } from "../store/hub.ts";
import type { Plan } from "../store/plan_write.ts";
import { pathFromRoot, type Store } from "../store/store.ts";
import { settleInterrupted, type Writer } from "./approved.ts";
import { ConflictError } from "./atomic.ts";
import { mergeHubByUnion } from "./attributes.ts";
import { applyChange } from "./change.ts";

export interface Written {
  /** Null if it was refused. */
  readonly path: string | null;
  readonly outcome: "written" | "unchanged" | "refused";
  readonly findings: readonly Finding[];
}

const LOCK_WAIT_MS = 60_000;
const MAX_ATTEMPTS = 4;

/** Runs `work` while no other soul process writes to the store. */
export async function withStoreLock<T>({ root }: Store, writer: Writer, work: () => T | Promise<T>): Promise<T> {
  const stateFolder = stateFolderOf(root);
  onDisk(stateFolder, () => prepareStateFolder(stateFolder));
  if (ignoreInputErrors(() => narrowIgnoreFile(stateFolder, (path) => isTracked(root, writer, path)))) {
    writer.notify?.(".run/.gitignore ignored the whole folder, and now lists only soul's own files");
  }
  const held = await withLock(statePath(root, "storeLock"), LOCK_WAIT_MS, () => {
    settleInterrupted(root, writer);
    return work();
  });
  if (held) return held.result;
  throw new SoulError("input", `another write has kept the store locked for ${LOCK_WAIT_MS / 1000} seconds: try again`);
}

/**
 * Editors and git do not take the lock. If one of them changes the file, the write is planned again on the new text.
 */
async function retryOnConflict<T>(attempts: number, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ConflictError) || attempts === 1) throw error;
    return retryOnConflict(attempts - 1, work);
  }
}

/** With `isReplacement` a conflict is an error, since a second attempt would replace the other writer's text. */
export function writeThroughGate(
  store: Store,
  gate: Gate,
  writer: Writer,
  plan: () => Plan | Promise<Plan>,
  isReplacement = false,
): Promise<Written> {
  const apply = (changes: Plan["changes"]): void => changes.forEach((change) => applyChange(store.root, store, change));
  return withStoreLock(store, writer, async (): Promise<Written> => {
    const { name, changes, hubLinks, hub, findings } = await retryOnConflict(
      isReplacement ? 1 : MAX_ATTEMPTS,
      async () => {
        const planned = await plan();
        requireCheckedOut(store, writer, [planned.name]);
        // Plan the hub's change before writing anything, so that an unreadable hub stops the whole write.
        const hub = planned.hubLinks ? planHub(store, writer, planned.hubLinks) : [];
        const findings = gate.checkChanges(store, [...planned.changes, ...hub]);
        if (!findings.some(isError)) apply(planned.changes);
        return { ...planned, hub, findings };
      },
    );
    if (findings.some(isError)) return { path: null, outcome: "refused", findings };
    let isFirst = true;
    await retryOnConflict(MAX_ATTEMPTS, () => {
      const planned = isFirst ? hub : planHub(store, writer, hubLinks!);
      isFirst = false;
      // Set the attribute before adding the link. After a kill, a retry that finds the link would skip this step.
      if (planned.some(({ text }) => text !== HUB_TEXT)) mergeHubByUnion(store.root, store, planned[0].name);
      apply(planned);
    });
    const path = pathFromRoot(store, name);
    if (changes.length + hub.length === 0) return { path, outcome: "unchanged", findings };
    try {
      recordWrite(store.root, { path, atMs: writer.nowMs() });
    } catch {
      // The document is safe; at worst the agent gets a nudge that it did not need.
    }
    return { path, outcome: "written", findings };
  });
}
