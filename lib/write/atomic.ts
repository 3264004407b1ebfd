// Whole-file writes that survive a kill or a full disk, and that never replace what someone else has just saved.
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
import { dirname, join } from "node:path";
import { hasCode, ignoreInputErrors, SoulError } from "../base/errors.ts";
import { entryExists, listPaths, readBytes, readRange, renameOver, withFile } from "../base/files.ts";
import { nonce } from "../base/hash.ts";
import { stateFolderOf } from "../project/root.ts";
import { ensureFolder } from "../state/files.ts";
import { prepareStateFolder } from "../state/folder.ts";
import { statePath } from "../state/names.ts";

export interface FileWrite {
  /** With its links resolved. */
  readonly path: string;
  readonly shown: string;
  /** What the file held when it was read. Undefined if there was no file. */
  readonly before?: Uint8Array;
  /** Null to remove the file. */
  readonly content: string | Uint8Array | null;
  /** The permissions of a new file. A file that exists keeps its own. */
  readonly mode?: number;
  /** The project in whose state folder the temporary file goes, where git does not see it. Default: beside the file. */
  readonly root?: string;
}

/** Someone else changed a file after we read it. Their text is still there. */
export class ConflictError extends SoulError {
  constructor(path: string) {
    super("input", "was changed by something else during this write, and was left as it is: try again", { path });
  }
}

const DRAFT_ENDING = ".soul.tmp";
const ABANDONED_MS = 60_000;
const NO_HARD_LINKS = ["EPERM", "ENOTSUP", "EOPNOTSUPP", "ENOSYS", "EMLINK", "EINVAL", "EISDIR", "EACCES"];

/** Removes what killed writers left. `beforeMs` is by the file system's own clock. */
function removeDrafts(folder: string, beforeMs: number): void {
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

function create(draft: string, { path, shown }: FileWrite): void {
  try {
    // Unlike a rename, a link fails if the name is taken.
    linkSync(draft, path);
  } catch (error) {
    if (entryExists(path)) throw new ConflictError(shown);
    if (!hasCode(error, ...NO_HARD_LINKS)) throw error;
    renameOver(draft, path);
  }
}

/**
 * Runs `displace` if the file still holds what was read. No system call compares and renames in one step, so the old
 * file is kept open and read again afterwards: a write that landed in between is then put back. Only another
 * program's own rename, in the microseconds between the last check and ours, can still be lost.
 */
function displaceIfUnchanged(write: FileWrite, before: Uint8Array, displace: () => void): void {
  const { path, shown, content } = write;
  // Windows cannot rename over an open file, which also protects one that an editor is saving.
  if (process.platform === "win32") {
    if (!readBytes(path, Infinity)?.equals(before)) throw new ConflictError(shown);
    return displace();
  }
  const old = withFile(path, (descriptor, size) => {
    const { ino, mode } = fstatSync(descriptor);
    if (!readRange(descriptor, 0, size).equals(before) || statSync(path).ino !== ino) return undefined;
    displace();
    return { mode, bytes: readRange(descriptor, 0, fstatSync(descriptor).size) };
  });
  if (old?.bytes.equals(before)) return;
  if (old) {
    const ours = content === null ? undefined : Buffer.from(content);
    writeAtomically({ ...write, before: ours, content: old.bytes, mode: old.mode });
  }
  throw new ConflictError(shown);
}

function writeThroughDraft(write: FileWrite, content: string | Uint8Array, folder: string): void {
  const { path, before } = write;
  const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? write.mode;
  const draft = join(folder, `.${nonce()}${DRAFT_ENDING}`);
  try {
    const descriptor = openSync(draft, "wx", mode === undefined ? 0o666 : 0o600);
    try {
      if (mode !== undefined) fchmodSync(descriptor, mode & 0o777);
      removeDrafts(folder, fstatSync(descriptor).mtimeMs - ABANDONED_MS);
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    if (before) displaceIfUnchanged(write, before, () => renameOver(draft, path));
    else create(draft, write);
  } finally {
    rmSync(draft, { force: true });
  }
}

function prepareDraftFolder(root: string): string {
  const folder = statePath(root, "drafts");
  prepareStateFolder(stateFolderOf(root));
  ensureFolder(folder);
  return folder;
}

/** Afterwards the file holds its old content or the new, whatever happens. Throws a `ConflictError` if it has changed. */
export function writeAtomically(write: FileWrite): void {
  const { path, before, content, root } = write;
  if (content === null) return before && displaceIfUnchanged(write, before, () => rmSync(path));
  const folder = dirname(path);
  mkdirSync(folder, { recursive: true });
  const draftFolder = root === undefined ? undefined : ignoreInputErrors(() => prepareDraftFolder(root));
  try {
    writeThroughDraft(write, content, draftFolder ?? folder);
  } catch (error) {
    // The state folder may be on another mount, or belong to another user.
    if (draftFolder === undefined || !hasCode(error, "EXDEV", "EACCES")) throw error;
    writeThroughDraft(write, content, folder);
  }
  syncFolder(folder);
}
