// What became of the project's paths, from one pass over git's log. Paths are relative to the root.
import { join, posix } from "node:path";
import { ignoreInputErrors } from "../base/errors.ts";
import { entryExists } from "../base/files.ts";
import type { Runtime } from "../base/runtime.ts";
import { openRepository, prefixOf, SUBMODULE_COMMITS_ONLY } from "./repository.ts";

/** A commit's place in the log: 1 is the newest, and 0 is what is not committed yet. */
export type Age = number;

export interface Fate {
  readonly age: Age;
  readonly atMs: number;
  /** The path's name today. Absent if the path was deleted. */
  readonly to?: string;
}

/** One commit's change to a file's content. */
export interface Revision {
  readonly age: Age;
  readonly atMs: number;
  /** Blob ids. For a new file, `before` is all zeros. */
  readonly before: string;
  readonly after: string;
}

export interface History {
  /** Undefined for a path that exists, or that git never knew. Give a folder without a trailing slash. */
  fateOf(path: string): Fate | undefined;
  /** The commit that added a file, through renames. */
  birthOf(path: string): Age | undefined;
  /** The changes to a file's content, newest first, following renames. */
  revisionsOf(path: string): readonly Revision[];
  /** The paths, gone or not, that have this file name. */
  namesakesOf(base: string): readonly string[];
  /** The text of each blob by its id. Blobs that are missing or larger than `maxBytes` are left out. */
  readBlobs(ids: readonly string[], maxBytes: number): ReadonlyMap<string, string>;
}

const MAX_COMMITS = 20_000;
const RAW = ["-z", "--raw", "--no-abbrev"];
// A merged branch counts as one commit, the merge, because that is when its changes arrived.
const MAIN_LINE = ["--first-parent", "-m", "--root", `-${MAX_COMMITS}`];
const LOG = ["log", ...MAIN_LINE, "-l2000", "--format=%x01%ct", SUBMODULE_COMMITS_ONLY, ...RAW];
const UNCOMMITTED = ["diff-index", "--diff-filter=DR", "--ignore-submodules", ...RAW];

export function readHistory(root: string, runtime: Runtime): History {
  const repository = openRepository(root, runtime);
  const prefix = repository ? prefixOf(repository, root) : "";
  const inRoot = prefix === "" ? [] : [`--relative=${prefix}`];
  // With no commit yet, or no git, there is no history.
  const ask = (args: readonly string[], input?: string): string | undefined =>
    ignoreInputErrors(() => repository?.run(args, input));
  // A partial clone lacks the blobs that git needs to detect a rename with edits, so fall back to exact renames.
  const changesIn = (args: readonly string[]): string[] =>
    (ask([...args, "-M", ...inRoot, "HEAD", "--"]) ?? ask([...args, "-M100%", ...inRoot, "HEAD", "--"]) ?? "").split(
      "\0",
    );
  const fates = new Map<string, Fate>();
  const births = new Map<string, Age>();
  const revisions = new Map<string, Revision[]>();
  const byFileName = new Map<string, string[]>();
  let commit = { age: 0, atMs: runtime.nowMs() };

  const fields = [UNCOMMITTED, LOG].flatMap(changesIn);
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index].trim();
    if (field[0] === "\x01") commit = { age: commit.age + 1, atMs: 1000 * Number(field.slice(1)) };
    if (field[0] !== ":") continue;
    const [, , before, after, status] = field.split(" ");
    const from = status[0] === "R" ? fields[++index] : undefined;
    const path = fields[++index];
    const today = fates.has(path) ? fates.get(path)!.to : path;
    const gone = status === "D" ? path : from;
    for (const name of from === undefined ? [path] : [path, from]) {
      if (births.has(name)) continue;
      births.set(name, commit.age);
      const base = posix.basename(name);
      (byFileName.get(base) ?? byFileName.set(base, []).get(base)!).push(name);
    }
    if (today !== undefined && status !== "D") {
      births.set(today, commit.age);
      const list = revisions.get(today) ?? revisions.set(today, []).get(today)!;
      if (before !== after) list.push({ age: commit.age, atMs: commit.atMs, before, after });
    }
    if (gone === undefined || fates.has(gone) || entryExists(join(root, gone))) continue;
    const to = from === undefined ? undefined : today;
    fates.set(gone, { ...commit, to });
    // A folder was removed when its last file was. It was renamed if that file kept its path within the folder.
    for (let folder = posix.dirname(gone); folder !== "." && !fates.has(folder); folder = posix.dirname(folder)) {
      if (entryExists(join(root, folder))) break;
      const rest = gone.slice(folder.length);
      fates.set(folder, { ...commit, to: to?.endsWith(rest) ? to.slice(0, -rest.length) : undefined });
    }
  }

  return {
    fateOf: (path) => fates.get(path),
    birthOf: (path) => births.get(path),
    revisionsOf: (path) => revisions.get(path) ?? [],
    namesakesOf: (base) => byFileName.get(base) ?? [],
    readBlobs(ids, maxBytes) {
      if (ids.length === 0) return new Map();
      const sizes = ask(["cat-file", "--batch-check"], `${[...new Set(ids)].join("\n")}\n`) ?? "";
      const small = sizes.split("\n").map((line) => line.split(" "))
        .filter(([, type, size]) => type === "blob" && Number(size) <= maxBytes).map(([id]) => id);
      // The output is decoded, so sizes in bytes cannot say where a blob ends.
      const marker = crypto.randomUUID();
      const texts = (ask(["cat-file", `--batch=${marker}`], `${small.join("\n")}\n`) ?? "").split(`${marker}\n`);
      return new Map(texts.slice(1).map((text, index) => [small[index], text]));
    },
  };
}
