import { appendFileSync, closeSync, mkdirSync, rmSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { nonce, sha256 } from "../../project/hash.ts";
import { parseObject } from "../../project/json.ts";
import { MAX_YAML_BYTES } from "../../project/limits.ts";
import { isInside } from "../../project/location.ts";
import { readBytes } from "../../project/read.ts";
import { readVariable, type Runtime } from "../../project/runtime.ts";
import { ensureFolder, inspectFile, openStateFile, prepareStateFolder, replaceStateFile } from "../files.ts";
import { withLock } from "../lock.ts";
import { type AuditEvent, chainText, createEntry, type Entry } from "./entry.ts";
import { headOf, listPending, lockOf, pendingOf } from "./layout.ts";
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
  if (isInside(stateFolder, log)) prepareStateFolder(stateFolder);
  if (folder !== stateFolder) mkdirSync(folder, { recursive: true });
}

/** Leaves an event for the next writer. */
export function deferEvent(target: AuditTarget, event: AuditEvent): void {
  prepareFolder(target);
  ensureFolder(pendingOf(target.log));
  const name = `${event.ts_utc.replace(/[:.]/g, "-")}-${nonce()}.json`;
  replaceStateFile(join(pendingOf(target.log), name), JSON.stringify(event));
}

function readDeferred(path: string): AuditEvent | undefined {
  inspectFile(path);
  const event = parseObject(readBytes(path, MAX_YAML_BYTES)?.toString() ?? "");
  return typeof event?.event_type === "string" && typeof event.ts_utc === "string"
    ? event as unknown as AuditEvent
    : undefined;
}

function isSameEvent(a: AuditEvent, b: AuditEvent | undefined): boolean {
  return a.ts_utc === b?.ts_utc && JSON.stringify(a.payload) === JSON.stringify(b.payload);
}

/** Chains the deferred events, then `own`. The caller holds the lock. */
async function chainEvents(log: string, sign: Signer, nowMs: number, own?: AuditEvent): Promise<readonly string[]> {
  if (inspectFile(log)) rotateIfDue(log, nowMs);
  const descriptor = openStateFile(log, "append");
  let headDescriptor: number | undefined;
  try {
    const tail = await prepareTail(log, descriptor);
    headDescriptor = openStateFile(headOf(log), "overwrite");
    let { hash } = tail;
    const chain = async (event: AuditEvent): Promise<void> => {
      const entry = createEntry(event, hash);
      hash = await sha256(chainText(entry));
      appendFileSync(descriptor, `${JSON.stringify(sign(entry))}\n`);
      // Always the same length and a single write, so a kill cannot leave half of it.
      writeSync(headDescriptor!, `${hash}\n`, 0);
    };
    for (const path of listPending(log)) {
      const event = readDeferred(path);
      // A writer that was killed here had already chained it.
      if (event && !isSameEvent(event, tail.last)) await chain(event);
      rmSync(path);
    }
    if (own) await chain(own);
    return tail.notices;
  } finally {
    closeSync(descriptor);
    if (headDescriptor !== undefined) closeSync(headDescriptor);
  }
}

/** Throws a settings error if signing is on and its key cannot be used. */
export async function loadSigner(runtime: Runtime): Promise<Signer> {
  const keyId = readVariable(runtime, "LOA_AUDIT_SIGNING_KEY_ID");
  return keyId === undefined ? (entry) => entry : (await import("./keys.ts")).createSigner(runtime, keyId);
}

/** Appends an event, or defers it if the lock is not free in `waitMs`. Parallel callers neither lose nor fork. */
export async function appendEvent(
  target: AuditTarget,
  event: AuditEvent,
  { sign, waitMs }: { readonly sign: Signer; readonly waitMs: number },
): Promise<Appended> {
  const { log } = target;
  const nowMs = Date.parse(event.ts_utc);
  prepareFolder(target);
  let held = await withLock(lockOf(log), waitMs, () => chainEvents(log, sign, nowMs, event));
  if (!held) deferEvent(target, event);
  let deferred = !held;
  const notices = [...held?.result ?? []];
  // Everyone looks again after releasing or deferring. If the lock is taken, its holder will look, so nothing is left.
  while (listPending(log).length > 0 && (held = await withLock(lockOf(log), 0, () => chainEvents(log, sign, nowMs)))) {
    notices.push(...held.result);
    deferred = false;
  }
  return { deferred, notices };
}
