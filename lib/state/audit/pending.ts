// Events that wait beside the log for the next writer.
import { renameSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { nonce } from "../../project/hash.ts";
import { parseObject } from "../../project/json.ts";
import { readBytes } from "../../project/read.ts";
import { ensureFolder, inspectFile, replaceStateFile } from "../files.ts";
import type { AuditEvent } from "./entry.ts";
import { pendingOf } from "./layout.ts";

const MAX_EVENT_BYTES = 256 * 1024;

/** A repository cannot know this, so an event that came with a clone is never chained, let alone signed. */
function stampOf(folder: string): string {
  const { ino, birthtimeMs } = statSync(folder);
  return `${ino}:${birthtimeMs}`;
}

export function leavePending(log: string, event: AuditEvent): void {
  const folder = pendingOf(log);
  ensureFolder(folder);
  const name = `${event.ts_utc.replace(/[:.]/g, "-")}-${nonce()}.json`;
  replaceStateFile(join(folder, name), JSON.stringify({ stamp: stampOf(folder), event }));
}

/** The event in a pending file. Anything else is renamed, so that it neither blocks the log nor is lost. */
export function readPending(path: string): AuditEvent | undefined {
  try {
    const stored = inspectFile(path) && parseObject(readBytes(path, MAX_EVENT_BYTES)?.toString() ?? "");
    if (stored?.stamp === stampOf(dirname(path))) return stored.event as AuditEvent;
  } catch {
    // Not a file that we wrote.
  }
  renameSync(path, `${path}.${nonce()}.rejected`);
}
