// Works out what a session did. It reports facts, and never words a journal entry.
import type { CheckKind } from "../../patterns/checks.ts";
import { asUserError } from "../base/errors.ts";
import { lastAtOrBefore } from "../base/ranges.ts";
import type { Runtime } from "../base/runtime.ts";
import { openRepository, type Repository } from "../git/repository.ts";
import { type ChangeKind, readWorkTree, type WorkTree } from "../git/status.ts";
import { isInStore, isSoulDocument, type SoulPaths } from "../project/soul_paths.ts";
import { redactSecrets } from "../sanitise/secrets/find.ts";
import { isStatePath } from "../state/names.ts";
import { readWrites } from "../state/writes.ts";
import { attribute, type Attribution, editedChanges } from "./attribution.ts";
import type { Outcome } from "./checks/checks.ts";
import { readLocalCommits } from "./commits.ts";
import { type Timeline, whenOf } from "./timeline.ts";

export interface Facts {
  readonly git: {
    readonly branch: string | null;
    readonly head: string | null;
    readonly commits: readonly { readonly hash: string; readonly subject: string; readonly at: string }[];
  } | null;
  /** Why `git` is null in a repository, such as a damaged index or another owner. */
  readonly git_error?: string;
  readonly files: readonly {
    readonly path: string;
    readonly change: ChangeKind;
    readonly from?: string;
    readonly by: "edit" | "other";
    readonly committed: boolean;
  }[];
  readonly dirty_before: readonly string[];
  readonly changed_outside: readonly string[];
  readonly checks: readonly {
    readonly kind: CheckKind;
    readonly command: string;
    readonly outcome: Outcome;
    /** When the check ended, or when it began if the end is unknown. */
    readonly at: string;
    readonly changed_since: readonly string[];
  }[];
  readonly soul_writes: readonly string[];
  readonly unread_lines: number;
}

/** The state of the work tree. It is read once, and can be compared with any number of sessions. */
export interface Checkout {
  readonly root: string;
  readonly git?: { readonly repository: Repository; readonly tree: WorkTree };
  readonly gitError?: string;
}

/** A failure of git is returned in `gitError` and not thrown, because the transcript's facts are still useful. */
export function readCheckout(root: string, runtime: Runtime, gitBudgetMs?: number): Checkout {
  try {
    const repository = openRepository(root, runtime, gitBudgetMs);
    const tree = repository && readWorkTree(repository, root);
    return { root, git: tree && { repository, tree } };
  } catch (error) {
    const userError = asUserError(error);
    if (!userError) throw error;
    return { root, gitError: userError.message };
  }
}

const byPath = (a: { path: string }, b: { path: string }): number => a.path < b.path ? -1 : 1;

function memoise<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

/** Paths, branch names and git's messages can hold secrets, just as commands can. */
function maskFacts(facts: Facts): Facts {
  const { git, git_error, files, dirty_before, changed_outside, checks, soul_writes } = facts;
  // Many checks share a list, and many lists share a path.
  const mask = memoise(redactSecrets);
  const maskList = memoise((paths: readonly string[]) => paths.map(mask));
  return {
    ...facts,
    git: git && {
      branch: git.branch && redactSecrets(git.branch),
      head: git.head,
      commits: git.commits.map((commit) => ({ ...commit, subject: redactSecrets(commit.subject) })),
    },
    ...git_error === undefined ? {} : { git_error: redactSecrets(git_error) },
    files: files.map((file) => ({ ...file, path: mask(file.path), from: file.from && mask(file.from) })),
    dirty_before: maskList(dirty_before),
    changed_outside: maskList(changed_outside),
    checks: checks.map((check) => ({ ...check, changed_since: maskList(check.changed_since) })),
    soul_writes: maskList(soul_writes),
  };
}

/**
 * Returns the facts with secrets masked. `hasStart` is false if the start of the session is unknown, and then no
 * commits are listed.
 */
export function computeFacts(checkout: Checkout, paths: SoulPaths, timeline: Timeline, hasStart = true): Facts {
  const { root, git, gitError } = checkout;
  const commits = git?.tree.head && hasStart ? readLocalCommits(git.repository, root, timeline) : [];
  const { own, before, outside }: Attribution = git
    ? attribute(git.repository, root, timeline, commits, git.tree.changes)
    : { own: editedChanges(timeline), before: [], outside: new Map() };
  const isWork = (path: string): boolean => !isInStore(paths, path) && !isStatePath(path);
  const files = own.filter(({ path }) => isWork(path)).sort(byPath);
  const changedMs = new Map([...files.map(({ path, atMs }): [string, number] => [path, atMs]), ...outside]);
  const changes = [...changedMs].filter(([path]) => isWork(path)).map(([path, atMs]) => ({ path, atMs })).sort(byPath);
  const written = readWrites(root, timeline.startedMs).filter(({ atMs }) =>
    hasStart && whenOf(timeline, atMs) === "during"
  );

  // Checks with no change between them share one list.
  const times = changes.map(({ atMs }) => atMs).sort((a, b) => a - b);
  const lists: string[][] = [];
  const changedSince = (atMs: number): string[] =>
    lists[lastAtOrBefore(times, atMs, Number) + 1] ??= changes.filter((change) => change.atMs > atMs).map(({ path }) =>
      path
    );
  return maskFacts({
    git: git
      ? {
        branch: git.tree.branch,
        head: git.tree.head,
        commits: commits.filter(({ when }) => when === "during")
          .map(({ hash, subject, atMs }) => ({ hash, subject, at: new Date(atMs).toISOString() })),
      }
      : null,
    ...gitError === undefined ? {} : { git_error: gitError },
    files: files.map(({ path, change, from, by, committed }) => ({ path, change, from, by, committed })),
    dirty_before: before.toSorted(),
    changed_outside: [...outside.keys()].sort(),
    checks: timeline.checks.flatMap(({ line, startMs, endMs = startMs, results }) =>
      results.map(({ kind, outcome }) => (
        { kind, command: line, outcome, at: new Date(endMs).toISOString(), changed_since: changedSince(endMs) }
      ))
    ),
    soul_writes: [
      ...new Set([...own, ...written].map(({ path }) => path).filter((path) => isSoulDocument(paths, path))),
    ].sort(),
    unread_lines: timeline.unread,
  });
}
