import {
  closeSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { listPaths } from "../project/folders.ts";
import { nonce } from "../project/hash.ts";
import { renameOver } from "../project/rename.ts";

const DRAFT_ENDING = ".soul.tmp";
const ABANDONED_MS = 60_000;

/** A killed writer leaves its draft, which git would pick up. `beforeMs` is by the file system's own clock. */
export function removeDrafts(folder: string, beforeMs = Infinity): void {
  for (const draft of listPaths(folder, (name) => name[0] === "." && name.endsWith(DRAFT_ENDING))) {
    const stats = lstatSync(draft, { throwIfNoEntry: false });
    if (stats?.isFile() && stats.mtimeMs < beforeMs) rmSync(draft, { force: true });
  }
}

function syncFolder(folder: string): void {
  // Windows cannot open a folder, and makes a rename durable by itself.
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Writes a whole file durably: after a kill or a full disk it holds the old text or the new. `path` has its links
 * resolved. With `create`, fails with EEXIST in place of replacing anything.
 */
export function writeAtomically(path: string, text: string, mode: "replace" | "create" = "replace"): void {
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true });
  const permissions = statSync(path, { throwIfNoEntry: false })?.mode;
  const draft = join(folder, `.${basename(path).slice(0, 64)}.${nonce()}${DRAFT_ENDING}`);
  try {
    const descriptor = openSync(draft, "wx");
    try {
      if (permissions !== undefined) fchmodSync(descriptor, permissions & 0o777);
      removeDrafts(folder, fstatSync(descriptor).mtimeMs - ABANDONED_MS);
      writeFileSync(descriptor, text);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    (mode === "create" ? linkSync : renameOver)(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  syncFolder(folder);
}
