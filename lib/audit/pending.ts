// Events that wait beside the log for the next writer.
import { renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { readBytes } from "../base/files.ts";
import { nonce } from "../base/hash.ts";
import { parseObject } from "../base/json.ts";
import { ensureFolder, folderStamp, inspectFile, replaceStateFile } from "../state/files.ts";
import type { AuditEvent } from "./entry.ts";
import { pendingOf } from "./layout.ts";

const MAX_EVENT_BYTES = 256 * 1024;

export function leavePending(log: string, event: AuditEvent): void {
  const folder = pendingOf(log);
  ensureFolder(folder);
  const name = `${event.ts_utc.replace(/[:.]/g, "-")}-${nonce()}.json`;
  replaceStateFile(join(folder, name), JSON.stringify({ stamp: folderStamp(folder), event }));
}

/** Reads a pending event. A file that soul did not write here, such as one from a clone, is renamed and skipped. */
export function readPending(path: string): AuditEvent | undefined {
  try {
    const stored = inspectFile(path) && parseObject(readBytes(path, MAX_EVENT_BYTES)?.toString() ?? "");
    if (stored?.stamp === folderStamp(dirname(path))) return stored.event as AuditEvent;
  } catch {
    // An unreadable file is rejected like any other foreign file.
  }
  renameSync(path, `${path}.${nonce()}.rejected`);
}
