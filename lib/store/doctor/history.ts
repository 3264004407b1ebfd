// What became of the project's paths, from one pass over git's log. Paths are relative to the root.
import { join, posix, relative, sep } from "node:path";
import { openRepository } from "../../project/git.ts";
import { entryExists } from "../../project/root.ts";
import type { Runtime } from "../../project/runtime.ts";
import { unlessRefused } from "../../project/errors.ts";

/** A commit's place in the log: 1 is the newest, and 0 is what is not committed yet. */
export type Age = number;

export interface Fate {
  readonly age: Age;
  readonly atMs: number;
  /** Its name today. Absent if it was deleted. */
  readonly to?: string;
}

export interface Churn {
  readonly age: Age;
  readonly atMs: number;
  readonly added: number;
  readonly deleted: number;
}

export interface History {
  /** Undefined for a path that exists, or that git never knew. A folder's has no slash at its end. */
  fateOf(path: string): Fate | undefined;
  /** The commits that first and last touched a file, through renames. */
  agesOf(path: string): { readonly first: Age; readonly last: Age } | undefined;
  /** The paths, gone or not, that have this file name. */
  namesakesOf(base: string): readonly string[];
  /** Each commit's changes to these files. */
  churnOf(paths: readonly string[]): ReadonlyMap<string, readonly Churn[]>;
}

const MAX_COMMITS = 20_000;
const PATHS_PER_CALL = 500;
// A merged branch counts as its merge, which is when its changes arrived.
const LOG = ["log", "--first-parent", "-m", "-z", "--format=%x01%H %ct", `-${MAX_COMMITS}`];

export function readHistory(root: string, runtime: Runtime): History {
  const repository = openRepository(root, runtime);
  const prefix = repository ? relative(repository.top, root).replaceAll(sep, "/") : "";
  const inRoot = prefix === "" ? [] : [`--relative=${prefix}/`];
  // With no commit yet, or no git, there is no history.
  const fieldsOf = (args: readonly string[]): string[] => unlessRefused(() => repository?.run(args))?.split("\0") ?? [];
  const fates = new Map<string, Fate>();
  const ages = new Map<string, { first: Age; last: Age }>();
  const byBase = new Map<string, string[]>();
  const commits = new Map<string, { age: Age; atMs: number }>();
  let commit = { age: 0, atMs: runtime.nowMs() };

  const uncommitted = fieldsOf([
    "diff-index",
    "-M",
    "-z",
    "--name-status",
    "--diff-filter=DR",
    "--ignore-submodules",
    ...inRoot,
    "HEAD",
    "--",
  ]);
  const fields = [...uncommitted, ...fieldsOf([...LOG, "-M", "-l2000", "--name-status", ...inRoot, "HEAD", "--"])];
  for (let index = 0; index < fields.length; index++) {
    const status = fields[index].trim();
    if (status[0] === "\x01") {
      const [hash, seconds] = status.slice(1).split(" ");
      commits.set(hash, commit = { age: commits.size + 1, atMs: 1000 * Number(seconds) });
    }
    if (!/^[A-Z]/.test(status)) continue;
    const from = status[0] === "R" ? fields[++index] : undefined;
    const path = fields[++index];
    const today = fates.has(path) ? fates.get(path)!.to : path;
    const gone = status === "D" ? path : from;
    for (const name of new Set([path, from ?? path])) {
      const list = byBase.get(posix.basename(name)) ?? byBase.set(posix.basename(name), []).get(posix.basename(name))!;
      if (!ages.has(name)) list.push(name);
      if (!ages.has(name)) ages.set(name, { first: commit.age, last: commit.age });
    }
    if (today !== undefined && status !== "D") ages.get(today)!.first = commit.age;
    if (gone === undefined || fates.has(gone) || entryExists(join(root, gone))) continue;
    const to = from === undefined ? undefined : today;
    fates.set(gone, { ...commit, to });
    // A folder went when its last file did, and has moved if that file kept its place in it.
    for (let folder = posix.dirname(gone); folder !== "." && !fates.has(folder); folder = posix.dirname(folder)) {
      if (entryExists(join(root, folder))) break;
      const rest = gone.slice(folder.length);
      fates.set(folder, { ...commit, to: to?.endsWith(rest) ? to.slice(0, -rest.length) : undefined });
    }
  }

  return {
    fateOf: (path) => fates.get(path),
    agesOf: (path) => ages.get(path),
    namesakesOf: (base) => byBase.get(base) ?? [],
    churnOf(paths) {
      const churn = new Map(paths.map((path): [string, Churn[]] => [path, []]));
      for (let from = 0; from < paths.length; from += PATHS_PER_CALL) {
        const pathspecs = paths.slice(from, from + PATHS_PER_CALL).map((path) => posix.join(prefix, path));
        let at: { age: Age; atMs: number } | undefined;
        for (
          const field of fieldsOf([
            ...LOG,
            "--numstat",
            "--no-renames",
            "--no-textconv",
            "--no-ext-diff",
            ...inRoot,
            "HEAD",
            "--",
            ...pathspecs,
          ])
        ) {
          if (field[0] === "\x01") at = commits.get(field.slice(1).split(" ")[0]);
          const [, added, deleted, path] = /^\n?(\d+)\t(\d+)\t([^]*)/.exec(field) ?? [];
          if (at) churn.get(path)?.push({ ...at, added: Number(added), deleted: Number(deleted) });
        }
      }
      return churn;
    },
  };
}
