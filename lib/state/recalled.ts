// Which documents the recall hook has given to one context of a session.
import { appendFileSync, closeSync } from "node:fs";
import { onDisk } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { nonce } from "../base/hash.ts";
import { parseObject } from "../base/json.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { hasFolder, inspectFile, openStateFile } from "./files.ts";
import { prepareSessionsFolder, sessionFile, type SessionKey, sessionsFolder } from "./sessions.ts";

export interface Recalled {
  /** The id that the last session start gave. */
  readonly start: string;
  /** Changes whenever the model loses what it was told, as in a compaction. */
  readonly context: string;
  readonly names: readonly string[];
  /** The transcript's length at the time. */
  readonly size: number;
  readonly writer?: string;
}

const pathOf = (key: SessionKey): string => sessionFile(key, "recalled");

/** Oldest first. */
export function readRecalled(key: SessionKey): Recalled[] {
  if (!hasFolder(key.stateFolder) || !hasFolder(sessionsFolder(key.stateFolder)) || !inspectFile(pathOf(key))) {
    return [];
  }
  const lines = String(readBytes(pathOf(key), MAX_DOCUMENT_BYTES)).split("\n").slice(1);
  return lines.map(parseObject).filter((record) => Array.isArray(record?.names)) as unknown as Recalled[];
}

/** Records the names, and returns the records before this one. Of two hooks that race, the second sees the first's. */
export function claimRecalled(key: SessionKey, record: Recalled): Recalled[] {
  prepareSessionsFolder(key.stateFolder);
  const [descriptor, writer] = [openStateFile(pathOf(key), "append"), nonce()];
  try {
    onDisk(pathOf(key), () => appendFileSync(descriptor, `\n${JSON.stringify({ ...record, writer })}`));
  } finally {
    closeSync(descriptor);
  }
  const records = readRecalled(key);
  return records.slice(0, records.findIndex((one) => one.writer === writer));
}
