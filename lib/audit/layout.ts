// The paths of the files that are kept beside an audit log.
import { join } from "node:path";
import { readBytes } from "../base/files.ts";
import { inspectFile, listFolder } from "../state/files.ts";

const MAX_HEAD_BYTES = 1024;

export const lockOf = (log: string): string => `${log}.lock`;
/** Holds the hash of the last entry written, which reveals whether the log's end was cut or edited. */
export const headOf = (log: string): string => `${log}.head`;
/** Fragments that a full disk or a crash left at the end of the log. */
export const tornOf = (log: string): string => `${log}.torn`;
/** Events whose writer could not get the lock. */
export const pendingOf = (log: string): string => `${log}.pending`;
/** Older segments, each a whole chain, named for the time at which it was closed. */
export const archiveOf = (log: string): string => `${log}.archive`;

export function readHead(log: string): string | undefined {
  const text = inspectFile(headOf(log)) && readBytes(headOf(log), MAX_HEAD_BYTES)?.toString();
  return text?.match(/^[0-9a-f]{64}/)?.[0];
}

function listFiles(folder: string, extension: string): string[] {
  return listFolder(folder).filter((name) => name.endsWith(extension)).map((name) => join(folder, name));
}

/** Oldest first. */
export function listSegments(log: string): string[] {
  return listFiles(archiveOf(log), ".jsonl");
}

/** Oldest first. */
export function listPending(log: string): string[] {
  return listFiles(pendingOf(log), ".json");
}
