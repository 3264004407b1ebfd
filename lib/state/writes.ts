// When soul itself wrote to the store, and whether the last session left work with no entry.
import { appendFileSync, closeSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ignoreInputErrors } from "../base/errors.ts";
import { readBytes, withFile } from "../base/files.ts";
import { parseObject } from "../base/json.ts";
import { readLinesBackward } from "../base/lines.ts";
import { stateFolderOf } from "../project/root.ts";
import { hasFolder, inspectFile, openStateFile, replaceStateFile } from "./files.ts";
import { prepareStateFolder } from "./folder.ts";
import { statePath } from "./names.ts";
import { prepareSessionsFolder, sessionsFolder } from "./sessions.ts";

export interface Write {
  /** Relative to the root. */
  readonly path: string;
  readonly atMs: number;
}

// This file is kept with the session records, so that it expires as they do.
export const writesFile = (root: string): string => join(sessionsFolder(stateFolderOf(root)), "writes.log");

const unjournaledFile = (root: string): string => statePath(root, "unjournaled");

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

/** Soul's own writes since `sinceMs`, newest first. Git cannot show them if the store is ignored or there is no git. */
export function readWrites(root: string, sinceMs: number): Write[] {
  const writes: Write[] = [];
  ignoreInputErrors(() =>
    withFile(writesFile(root), (descriptor, size) => {
      for (const { bytes } of readLinesBackward(descriptor, size)) {
        const { path, atMs } = parseObject(bytes.toString()) ?? {};
        if (typeof path !== "string" || typeof atMs !== "number") continue;
        if (atMs < sinceMs) return;
        writes.push({ path, atMs });
      }
    })
  );
  return writes;
}

/** Records the session that has left changes with no journal entry. Pass undefined to clear the record. */
export function markUnjournaled(root: string, sessionId: string | undefined): void {
  const path = unjournaledFile(root);
  if (sessionId === undefined) {
    if (hasFolder(stateFolderOf(root)) && inspectFile(path)) rmSync(path, { force: true });
    return;
  }
  prepareStateFolder(stateFolderOf(root));
  replaceStateFile(path, sessionId);
}

/** The room to reserve for the result of `describeUnjournaled`, with the line breaks around it. */
export const MAX_UNJOURNALED_BYTES = 200;

/** One line, if the stop hook saw a session other than `currentId` leave changes with no entry. */
export function describeUnjournaled(root: string, currentId?: string): string | undefined {
  const path = unjournaledFile(root);
  const id = ignoreInputErrors(() => inspectFile(path) && readBytes(path, MAX_UNJOURNALED_BYTES))?.toString();
  if (!id || id === currentId) return undefined;
  const flag = /^[\da-f-]{8,36}$/.test(id) ? `--session ${id}` : "--list";
  return `The last session left changes with no journal entry; \`soul facts ${flag}\` shows them.`;
}
