import ignore, { type Ignore } from "ignore";
import { type Dirent, lstatSync, readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { hasCode, ignoreInputErrors } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { decodeText } from "../base/text.ts";
import { findWorkTree } from "../project/root.ts";

export interface Found {
  readonly path: string;
  readonly isLink: boolean;
}

interface IgnoreFile {
  readonly folder: string;
  readonly patterns: Ignore;
}

const createPatterns = (): Ignore => ignore({ ignorecase: false, allowRelativePaths: true });

/** Reads an ignore file. Like git, this skips a file that is a link or cannot be read. */
function readIgnoreFile(folder: string, name = ".gitignore"): IgnoreFile[] {
  const path = join(folder, name);
  const bytes = ignoreInputErrors(() =>
    lstatSync(dirname(path), { throwIfNoEntry: false })?.isDirectory() &&
    lstatSync(path, { throwIfNoEntry: false })?.isFile() && readBytes(path, MAX_DOCUMENT_BYTES)
  );
  return bytes ? [{ folder, patterns: createPatterns().add(decodeText(bytes)) }] : [];
}

/** The ignore files above `folder` in its work tree, outermost first. There are none outside a work tree. */
function inheritedIgnoreFiles(folder: string): IgnoreFile[] {
  const top = findWorkTree(folder);
  if (top === undefined) return [];
  const above: string[] = [];
  for (let current = folder; current !== top; current = dirname(current)) above.unshift(dirname(current));
  const exclude = lstatSync(join(top, ".git")).isDirectory() ? readIgnoreFile(top, ".git/info/exclude") : [];
  return [...exclude, ...above.flatMap((parent) => readIgnoreFile(parent))];
}

/**
 * The `ignore` library excludes everything below an ignored folder. We enter such a folder only if the user named it or
 * a deeper ignore file re-included it, so this adds patterns that let its contents be tested on their own.
 */
function reincludeFolder(path: string, file: IgnoreFile): IgnoreFile {
  const route = path.slice(file.folder.length + 1).split(sep);
  if (path === file.folder || !file.patterns.ignores(`${route.join("/")}/`)) return file;
  const levels = route.map((_name, index) => `!${"/*".repeat(index + 1)}/`);
  return { ...file, patterns: createPatterns().add(file.patterns).add(levels) };
}

function isIgnored(files: readonly IgnoreFile[], path: string, entry: Dirent): boolean {
  for (const { folder, patterns } of files.toReversed()) {
    const route = path.slice(folder.length + 1).replaceAll(sep, "/") + (entry.isDirectory() ? "/" : "");
    const { ignored, unignored } = patterns.test(route);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/**
 * The wanted files below a folder that git would not ignore, in order of name. Links to folders are not followed. A
 * folder that cannot be listed is returned as if it were a file, so that reading it reports the error.
 */
export function findFiles(
  start: string,
  isWanted: (path: string, name: string) => boolean,
  enters: (name: string, siblings: readonly Dirent[]) => boolean = () => true,
): Found[] {
  const found: Found[] = [];
  function visit(folder: string, inherited: readonly IgnoreFile[]): void {
    let entries: Dirent[];
    try {
      entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => a.name < b.name ? -1 : 1);
    } catch (error) {
      // A build may remove a folder while we walk.
      if (!hasCode(error, "ENOENT")) found.push({ path: folder, isLink: false });
      return;
    }
    const files = inherited.map((file) => reincludeFolder(folder, file));
    if (entries.some(({ name }) => name === ".gitignore")) files.push(...readIgnoreFile(folder));
    for (const entry of entries) {
      const path = folder + sep + entry.name;
      const isCandidate = entry.isDirectory()
        ? entry.name !== ".git" && enters(entry.name, entries)
        : isWanted(path, entry.name);
      if (!isCandidate || isIgnored(files, path, entry)) continue;
      if (entry.isDirectory()) visit(path, files);
      else found.push({ path, isLink: entry.isSymbolicLink() });
    }
  }
  visit(start, inheritedIgnoreFiles(start));
  return found;
}
