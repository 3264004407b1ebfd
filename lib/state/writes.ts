// When soul itself wrote to the store, and whether the last session left work with no entry.
import { appendFileSync, closeSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseObject } from "../project/json.ts";
import { readLinesBackward } from "../project/lines.ts";
import { withFile } from "../project/read.ts";
import { stateFolderOf } from "../project/root.ts";
import { hasFolder, inspectFile, openStateFile, prepareStateFolder, replaceStateFile } from "./files.ts";
import { prepareSessionsFolder, sessionsFolder } from "./sessions.ts";

export interface Write {
  /** Relative to the root. */
  readonly path: string;
  readonly atMs: number;
}

// With the session records, so that it expires as they do.
const writesFile = (root: string): string => join(sessionsFolder(stateFolderOf(root)), "writes.log");

export const unjournaledFile = (root: string): string => join(stateFolderOf(root), "soul-unjournaled");

export function recordWrite(root: string, write: Write): void {
  prepareSessionsFolder(stateFolderOf(root));
  const descriptor = openStateFile(writesFile(root), "append");
  try {
    appendFileSync(descriptor, `\n${JSON.stringify(write)}`);
  } finally {
    closeSync(descriptor);
  }
  markUnjournaled(root, undefined);
}

/** Git would show these too, unless the store is ignored or there is no git. */
export function readWrites(root: string, sinceMs: number): Write[] {
  const writes: Write[] = [];
  withFile(writesFile(root), (descriptor, size) => {
    for (const { bytes } of readLinesBackward(descriptor, size)) {
      const { path, atMs } = parseObject(bytes.toString()) ?? {};
      if (typeof path !== "string" || typeof atMs !== "number") continue;
      if (atMs < sinceMs) return;
      writes.push({ path, atMs });
    }
  });
  return writes;
}

/** Names the session that has left changes with no entry, or with undefined says that none has. */
export function markUnjournaled(root: string, sessionId: string | undefined): void {
  const path = unjournaledFile(root);
  if (sessionId === undefined) {
    if (hasFolder(stateFolderOf(root)) && inspectFile(path)) rmSync(path, { force: true });
    return;
  }
  prepareStateFolder(stateFolderOf(root));
  replaceStateFile(path, sessionId);
}
