// The commits made in this work tree since a session began. The reflog tells them apart from commits that were pulled
// in.
import { dateMove, findAbandoned, readCommitChanges, readHeadMoves } from "../git/reflog.ts";
import type { Repository } from "../git/repository.ts";
import type { FileChange } from "../git/status.ts";
import { type Timeline, type When, whenOf } from "./timeline.ts";

export interface LocalCommit {
  readonly hash: string;
  readonly subject: string;
  readonly atMs: number;
  readonly when: When;
  readonly changes: readonly FileChange[];
}

interface ReflogCommit extends Omit<LocalCommit, "changes"> {
  readonly authored: string;
  /** If this commit amends somebody else's, `base` is that commit, so that only the difference counts. */
  readonly base?: string;
}

const CREATES_COMMIT = /^(?:commit|cherry-pick|revert|am)\b/;
// Finds the step of an amend or a rebase in a reflog message. A pull's message includes its arguments, which may hold a
// URL, so the step is looked for only before the first ": ", where the commit's subject starts.
const REWRITE_STEP = /^(?:commit \((amend)|(?:(?!: ).)*\((pick|reword|edit|squash|fixup|continue))\): /;

function readReflogCommits(repository: Repository, timeline: Timeline): ReflogCommit[] {
  const made: ReflogCommit[] = [];
  let previous = "";
  for (const move of readHeadMoves(repository, timeline.startedMs)) {
    const { hash, action, authored, subject, secondMs } = move;
    const from = previous;
    previous = hash;
    if (secondMs + 1000 <= timeline.startedMs) continue;
    const atMs = dateMove(repository, move);
    const commit = { hash, subject, authored, atMs, when: whenOf(timeline, atMs) };
    const step = REWRITE_STEP.exec(action)?.slice(1).join("") ?? "";
    const replacesPrevious = /^(?:amend|squash|fixup)$/.test(step);
    const original = made.findIndex((earlier) => {
      if (replacesPrevious) return earlier.hash === from;
      const isSame = earlier.subject === subject || (step === "reword" && earlier.hash === from);
      return earlier.hash === hash || (step !== "" && earlier.authored === authored && isSame);
    });
    if (original !== -1 && (made[original].when === "during" || commit.when !== "during" || !replacesPrevious)) {
      made[original] = { ...made[original], hash, subject };
    } else if (CREATES_COMMIT.test(action) && commit.when !== "before") {
      made.push({ ...commit, base: replacesPrevious ? from : undefined });
    }
  }
  return made;
}

/** The commits, oldest first, without those that a reset has since dropped. A merge has no changes of its own. */
export function readLocalCommits(repository: Repository, root: string, timeline: Timeline): LocalCommit[] {
  const made = readReflogCommits(repository, timeline);
  if (made.length === 0) return [];
  const abandoned = findAbandoned(repository, made.map(({ hash }) => hash));
  const kept = made.filter(({ hash }) => !abandoned.has(hash));
  const changes = readCommitChanges(repository, root, kept);
  return kept.map(({ hash, subject, atMs, when }) => ({ hash, subject, atMs, when, changes: changes.get(hash)! }));
}
