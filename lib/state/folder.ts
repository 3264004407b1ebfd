// Makes the state folder and keeps our files in it out of git. Other tools use `.run` too: JetBrains keeps run
// configurations there, which are meant to be committed. So its .gitignore lists our own names and no others.
import { appendFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { onDisk } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { STATE_FOLDER } from "../project/root.ts";
import { ensureFolder, inspectFile, replaceStateFile } from "./files.ts";
import { IGNORE_PATTERNS, isStatePath, stateName } from "./names.ts";

const AUDIT_LOG = stateName("auditLog");
const HEADING = "# soul's state";
const OWN_FILE = `${HEADING}\n/.gitignore\n${IGNORE_PATTERNS.join("\n")}\n`;

function readIgnoreFile(path: string): string {
  return (inspectFile(path) && readBytes(path, MAX_DOCUMENT_BYTES))?.toString() ?? "";
}

/** The patterns that the file lacks. Git uses the last match, so only patterns below the last negation count. */
function findMissing(text: string, patterns: readonly string[]): string[] {
  const lines = text.split("\n").map((line) => line.replace(/ *\r?$/, ""));
  const effective = lines.slice(lines.findLastIndex((line) => /^!(?!\/?\.gitignore$)/.test(line)) + 1);
  return effective.includes("*") ? [] : patterns.filter((pattern) => !effective.includes(pattern));
}

/**
 * Writes in place, because git would list a temporary file as untracked. A failed write is removed for the same reason.
 */
function createIgnoreFile(path: string): void {
  try {
    appendFileSync(path, OWN_FILE);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
}

/** `log` is the audit log's name in the folder, which a person may have chosen. */
export function prepareStateFolder(folder: string, log = AUDIT_LOG): void {
  ensureFolder(folder);
  const path = join(folder, ".gitignore");
  const text = readIgnoreFile(path);
  if (text === OWN_FILE && log === AUDIT_LOG) return;
  if (text === "") onDisk(path, () => createIgnoreFile(path));
  const missing = findMissing(text || OWN_FILE, [
    ...new Set([...IGNORE_PATTERNS, `/${log.replace(/[[*?\\]/g, "\\$&")}*`]),
  ]);
  if (missing.length > 0) onDisk(path, () => appendFileSync(path, `\n${HEADING}\n${missing.join("\n")}\n`));
}

/**
 * Version 0.1.0 wrote a `.gitignore` that ignored the whole folder. This replaces it with the list of soul's own files,
 * and returns whether it did. It leaves the file alone if git tracks it or an unknown tool keeps files in the folder,
 * since someone else may have written it.
 */
export function narrowIgnoreFile(folder: string, isTracked: (path: string) => boolean): boolean {
  const path = join(folder, ".gitignore");
  const isOurs = readIgnoreFile(path) === "*\n" &&
    readdirSync(folder).every((name) =>
      /^\.gitignore$|\.run\.xml$/.test(name) || isStatePath(`${STATE_FOLDER}/${name}`)
    ) && !isTracked(path);
  if (isOurs) replaceStateFile(path, OWN_FILE);
  return isOurs;
}
