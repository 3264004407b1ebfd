// Decides whether each change is the session's, is older than the session, or is somebody else's.
import { lstatSync } from "node:fs";
import { join, posix } from "node:path";
import { ignoreInputErrors } from "../base/errors.ts";
import { entryExists, withFile } from "../base/files.ts";
import { hashFiles } from "../git/objects.ts";
import { listTracked } from "../git/paths.ts";
import type { Repository } from "../git/repository.ts";
import type { FileChange } from "../git/status.ts";
import type { LocalCommit } from "./commits.ts";
import { createDater, namesPath } from "./dating.ts";
import type { Timeline } from "./timeline.ts";

export interface OwnChange extends FileChange {
  readonly by: "edit" | "other";
  readonly committed: boolean;
  readonly atMs: number;
}

export interface Attribution {
  readonly own: readonly OwnChange[];
  readonly before: readonly string[];
  /** The files that changed between turns or after the last turn, with the time of each change. */
  readonly outside: ReadonlyMap<string, number>;
}

const MAX_HASHED_FILES = 2000;
const MAX_HASHED_BYTES = 16 * 1024 * 1024;

/** Adds a change to what the session has done so far, so that only the net result is left. */
function addChange(own: Map<string, OwnChange>, next: OwnChange): void {
  const earlier = own.get(next.from ?? next.path);
  own.delete(next.from ?? next.path);
  if (!earlier) return void own.set(next.path, next);
  const by = earlier.by === "edit" ? "edit" : next.by;
  if (next.change === "deleted") {
    const path = earlier.from ?? next.path;
    return void (earlier.change === "added" || own.set(path, { ...next, by, path }));
  }
  const from = earlier.change === "added" ? undefined : earlier.from ?? next.from;
  const change = earlier.change === "added"
    ? "added"
    : from !== undefined && from !== next.path
    ? "renamed"
    : "modified";
  own.set(next.path, { ...next, by, change, from: change === "renamed" ? from : undefined });
}

/** Git sees a move that is not staged as a deletion and a new file. */
function pairMoves(
  repository: Repository,
  root: string,
  changes: readonly FileChange[],
  { edits, removals }: Timeline,
): FileChange[] {
  const deleted = changes.filter(({ change }) => change === "deleted");
  const added = changes.filter(({ change }) => change === "added").map(({ path }) => path);
  if (deleted.length === 0 || added.length === 0) return [...changes];
  // One file that git cannot open would fail the whole call.
  const hashable = added.slice(0, MAX_HASHED_FILES).filter((path) =>
    !/^"|[\r\n]/.test(path) &&
    ignoreInputErrors(() =>
      lstatSync(join(root, path), { throwIfNoEntry: false })?.isFile() &&
      withFile(join(root, path), (_, size) => size > 0 && size < MAX_HASHED_BYTES)
    )
  );
  const blobs = hashFiles(repository, root, hashable);
  const byBlob = new Map(hashable.map((path, index) => [blobs[index], path]));
  const byEdit = new Map([...edits.values()].map(({ from, path }) => [from, path]));
  const unpaired = new Set(added);

  const sources = new Map<string, string>();
  for (const { path, blob } of deleted) {
    const to = removals.findLast((removal) => removal.to && !removal.written.includes("*") && namesPath(removal, path))
      ?.to;
    const typed = to === undefined ? [] : [to, posix.join(to, posix.basename(path))].map(posix.normalize);
    const target = [byEdit.get(path), byBlob.get(blob!), ...typed].find((candidate) => unpaired.delete(candidate!));
    if (target !== undefined) sources.set(target, path);
  }
  const moved = new Set(sources.values());
  return changes.filter(({ path }) => !moved.has(path))
    .map((change) =>
      sources.has(change.path) ? { path: change.path, change: "renamed", from: sources.get(change.path) } : change
    );
}

/** What the edit tools did, by the transcript alone. */
export function editedChanges({ edits, removals }: Timeline): OwnChange[] {
  return [...edits.values()].flatMap(({ path, change, from, lastMs }): OwnChange[] => {
    const isRemoved = removals.some((removal) => removal.atMs > lastMs && !removal.to && namesPath(removal, path));
    if (isRemoved && change === "added") return [];
    const kind = isRemoved ? "deleted" : from === undefined ? change : "renamed";
    return [{
      path,
      change: kind,
      from: kind === "renamed" ? from : undefined,
      by: "edit",
      committed: false,
      atMs: lastMs,
    }];
  });
}

/**
 * Edits that git does not see, in ignored files or a nested repository. If an edited file is tracked and unchanged, the
 * edit was undone.
 */
function untrackedEdits(
  repository: Repository,
  root: string,
  timeline: Timeline,
  seen: ReadonlySet<string>,
): OwnChange[] {
  const left = editedChanges(timeline).filter(({ path }) =>
    !seen.has(path) && !/^\.git\//.test(path) && ignoreInputErrors(() => entryExists(join(root, path)))
  );
  const tracked = new Set(listTracked(repository, root, left.map(({ path }) => path)));
  return left.filter(({ path }) => !tracked.has(path));
}

export function attribute(
  repository: Repository,
  root: string,
  timeline: Timeline,
  commits: readonly LocalCommit[],
  uncommitted: readonly FileChange[],
): Attribution {
  const pending = pairMoves(repository, root, uncommitted, timeline);
  const everything = [...commits.flatMap(({ changes }) => changes), ...pending];
  const dateOf = createDater(root, timeline, everything);
  const own = new Map<string, OwnChange>();
  const before = new Set<string>();
  const outside = new Map<string, number>();

  const classify = (change: FileChange, commit?: LocalCommit): void => {
    const { path, from } = change;
    const edit = timeline.edits.get(path) ?? timeline.edits.get(from ?? path);
    const dated = dateOf(change);
    // The file's times date the committed change only if nothing has touched the file since the commit.
    const isOverwritten = commit !== undefined && dated.atMs > commit.atMs + (commit.atMs % 1000 === 0 ? 1000 : 0);
    const when = isOverwritten ? commit.when : dated.when ?? commit?.when ?? "before";
    const atMs = isOverwritten ? commit.atMs : dated.atMs;
    // An edit explains the file's change in the first commit after the edit, or the uncommitted change if no commit
    // followed.
    const isEdited = edit !== undefined && edit.firstMs <= (commit?.atMs ?? Infinity) + 1000 &&
      !own.get(from ?? path)?.committed;
    if (when === "during" || isEdited) {
      const changedMs = Math.max(atMs, commit && edit && edit.lastMs > commit.atMs ? 0 : edit?.lastMs ?? 0);
      addChange(own, {
        path,
        from,
        change: change.change,
        by: edit ? "edit" : "other",
        committed: Boolean(commit),
        atMs: changedMs,
      });
    } else if (when === "before") before.add(path);
    else outside.set(path, atMs);
  };
  for (const commit of commits) commit.changes.forEach((change) => classify(change, commit));
  pending.forEach((change) => classify(change));

  const seen = new Set(everything.flatMap(({ path, from }) => [path, from ?? path]));
  return { own: [...own.values(), ...untrackedEdits(repository, root, timeline, seen)], before: [...before], outside };
}
