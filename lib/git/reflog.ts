// Where HEAD has been in this work tree, and what those commits changed.
import { statSync } from "node:fs";
import { join } from "node:path";
import { readBytes } from "../base/files.ts";
import { prefixOf, type Repository, SUBMODULE_COMMITS_ONLY } from "./repository.ts";
import type { ChangeKind, FileChange } from "./status.ts";

/** One move of HEAD. */
export interface HeadMove {
  /** The commit that it moved to. */
  readonly hash: string;
  readonly subject: string;
  readonly authored: string;
  /** The reflog's own words, such as "commit (amend): Subject". */
  readonly action: string;
  /** The start of the second in which it moved. */
  readonly secondMs: number;
}

const MAX_MOVES = 2000;
const KINDS: Readonly<Record<string, ChangeKind>> = { A: "added", C: "added", D: "deleted", R: "renamed" };

const mtimeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** The moves of HEAD, oldest first. The list is empty if HEAD has not moved since `sinceMs`. */
export function readHeadMoves(repository: Repository, sinceMs: number): HeadMove[] {
  if ((mtimeOf(join(repository.gitFolder, "logs", "HEAD")) ?? Infinity) < sinceMs) return [];
  const format = "--format=%H%x00%gd%x00%gs%x00%at%x00%s";
  const log = repository.run(["log", "--walk-reflogs", "--date=unix", format, `-${MAX_MOVES}`, "HEAD", "--"]) ?? "";
  return log.split("\n").slice(0, -1).reverse().map((line) => {
    const [hash, selector, action, authored, subject] = line.split("\0");
    return { hash, subject, authored, action, secondMs: Number(/\{(\d+)/.exec(selector)?.[1]) * 1000 };
  });
}

/** The reflog counts whole seconds. A commit that is not packed yet has a file, whose time is more exact. */
export function dateMove({ commonFolder }: Repository, { hash, secondMs }: HeadMove): number {
  const fileMs = mtimeOf(join(commonFolder, "objects", hash.slice(0, 2), hash.slice(2))) ?? NaN;
  return Math.abs(fileMs - secondMs) < 2000 ? fileMs : secondMs;
}

/** The commits among `hashes` that no branch, tag or HEAD reaches any more. */
export function findAbandoned(repository: Repository, hashes: readonly string[]): ReadonlySet<string> {
  const args = ["rev-list", "--stdin", "--not", "HEAD", "--branches", "--remotes", "--tags", "--"];
  return new Set(repository.run(args, hashes.map((hash) => `${hash}\n`).join(""))!.split("\n"));
}

/** Git hides the parents of a commit at a shallow clone's edge, which would then seem to add every file. */
function hiddenBase(repository: Repository, hash: string): string | undefined {
  const [header] = repository.run(["cat-file", "commit", hash])!.split("\n\n");
  const parents = header.match(/(?<=^parent )\w+$/gm) ?? [];
  return parents.length > 1 ? hash : parents[0];
}

/**
 * What each commit changed below the root, compared with its `base` or else its parent. A merge has no changes of its
 * own.
 */
export function readCommitChanges(
  repository: Repository,
  root: string,
  commits: readonly { readonly hash: string; readonly base?: string }[],
): ReadonlyMap<string, readonly FileChange[]> {
  const shallowEdge = readBytes(join(repository.commonFolder, "shallow"), Infinity)?.toString() ?? "";
  const lines = commits.map(({ hash, base = shallowEdge.includes(hash) ? hiddenBase(repository, hash) : undefined }) =>
    `${hash}${base ? ` ${base}` : ""}\n`
  );
  const prefix = prefixOf(repository, root);
  const flags = ["--stdin", "--always", "--root", "-r", "-z", "-M", "--name-status", SUBMODULE_COMMITS_ONLY];
  const fields = repository.run(["diff-tree", ...flags, ...prefix ? [`--relative=${prefix}`] : []], lines.join(""))!
    .split("\0");
  const changes = new Map<string, FileChange[]>(commits.map(({ hash }) => [hash, []]));
  let current: FileChange[] = [];
  for (let index = 0; index < fields.length - 1; index++) {
    const status = fields[index];
    if (changes.has(status)) current = changes.get(status)!;
    else {
      const from = status[0] === "R" ? fields[++index] : undefined;
      current.push({ path: fields[++index], change: KINDS[status[0]] ?? "modified", from });
    }
  }
  return changes;
}
