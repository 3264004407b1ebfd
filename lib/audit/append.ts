import { appendFileSync, closeSync, mkdirSync, rmSync, writeSync } from "node:fs";
import { dirname } from "node:path";
import { onDisk } from "../base/errors.ts";
import { sha256 } from "../base/hash.ts";
import { isInside, showPath } from "../base/paths.ts";
import { readVariable, type Runtime } from "../base/runtime.ts";
import { inspectFile, openStateFile } from "../state/files.ts";
import { prepareStateFolder } from "../state/folder.ts";
import { withLock } from "../state/lock.ts";
import { type AuditEvent, chainText, createEntry, type Entry } from "./entry.ts";
import { headOf, listPending, lockOf } from "./layout.ts";
import { leavePending, readPending } from "./pending.ts";
import { rotateIfDue } from "./rotate.ts";
import { prepareTail } from "./tail.ts";
import type { AuditTarget } from "./target.ts";

export interface Appended {
  /** True if the lock was busy, so that the event waits beside the log for the next writer. */
  readonly deferred: boolean;
  readonly notices: readonly string[];
}

type Signer = (entry: Entry) => Entry;

function prepareFolder({ log, stateFolder }: AuditTarget): void {
  const folder = dirname(log);
  if (isInside(stateFolder, log)) prepareStateFolder(stateFolder, showPath(stateFolder, log));
  if (folder !== stateFolder) mkdirSync(folder, { recursive: true });
}

function isSameEvent(a: AuditEvent, b: AuditEvent | undefined): boolean {
  return a.ts_utc === b?.ts_utc && JSON.stringify(a.payload) === JSON.stringify(b.payload);
}

/** Chains the deferred events, then `own`. The caller holds the lock. */
function chainEvents(log: string, sign: Signer, nowMs: number, own?: AuditEvent): readonly string[] {
  const stats = inspectFile(log);
  if (stats) rotateIfDue(log, stats.mtimeMs, nowMs);
  const descriptor = openStateFile(log, "append");
  let headDescriptor: number | undefined;
  try {
    const tail = prepareTail(log, descriptor);
    headDescriptor = openStateFile(headOf(log), "overwrite");
    let { hash } = tail;
    const chain = (event: AuditEvent): void => {
      const entry = createEntry(event, hash);
      hash = sha256(chainText(entry));
      onDisk(log, () => appendFileSync(descriptor, `${JSON.stringify(sign(entry))}\n`));
      // The head has a fixed length and takes one write, so a killed process cannot leave half of a hash.
      onDisk(headOf(log), () => writeSync(headDescriptor!, `${hash}\n`, 0));
    };
    for (const path of listPending(log)) {
      const event = readPending(path);
      // Skip the event if an earlier writer appended it and was killed before it removed the pending file.
      if (event && !isSameEvent(event, tail.last)) chain(event);
      rmSync(path, { force: true });
    }
    if (own) chain(own);
    return tail.notices;
  } finally {
    closeSync(descriptor);
    if (headDescriptor !== undefined) closeSync(headDescriptor);
  }
}

/** Throws a settings error if signing is on and its key cannot be used. */
async function loadSigner(runtime: Runtime): Promise<Signer> {
  const keyId = readVariable(runtime, "LOA_AUDIT_SIGNING_KEY_ID");
  return keyId === undefined ? (entry) => entry : (await import("./keys.ts")).createSigner(runtime, keyId);
}

export interface AppendOptions {
  readonly runtime: Runtime;
  readonly waitMs: number;
  /** For a caller that cannot try again: if the append fails, the event is left pending before the error is thrown. */
  readonly keepOnFailure?: boolean;
}

/** Appends an event, or defers it if the lock stays busy for `waitMs`. Parallel calls never lose or fork entries. */
export async function appendEvent(
  target: AuditTarget,
  event: AuditEvent,
  { runtime, waitMs, keepOnFailure }: AppendOptions,
): Promise<Appended> {
  const { log } = target;
  const nowMs = runtime.nowMs();
  prepareFolder(target);
  let sign: Signer;
  let held: { readonly result: readonly string[] } | undefined;
  try {
    sign = await loadSigner(runtime);
    held = await withLock(lockOf(log), waitMs, () => chainEvents(log, sign, nowMs, event));
  } catch (error) {
    if (keepOnFailure) leavePending(log, event);
    throw error;
  }
  if (!held) leavePending(log, event);
  let deferred = !held;
  const notices = [...held?.result ?? []];
  // Every writer checks for pending events once more at the end. If another writer has the lock, that writer will make
  // the same check, so no event stays pending.
  while (listPending(log).length > 0 && (held = await withLock(lockOf(log), 0, () => chainEvents(log, sign, nowMs)))) {
    notices.push(...held.result);
    deferred = false;
  }
  return { deferred, notices };
}
