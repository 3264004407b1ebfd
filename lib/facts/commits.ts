// The commits made in this work tree since a session began, from the reflog: it tells them from those pulled in.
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

interface Made extends Omit<LocalCommit, "changes"> {
  readonly authored: string;
  /** For an amendment of somebody else's commit: that commit, so that only the difference counts. */
  readonly base?: string;
}

const MAKES = /^(?:commit|cherry-pick|revert|am)\b/;
// A pull quotes its arguments, which may hold a URL. The commit's subject comes after the first ": ".
const STEP = /^(?:commit \((amend)|(?:(?!: ).)*\((pick|reword|edit|squash|fixup|continue))\): /;

function readMade(repository: Repository, timeline: Timeline): Made[] {
  const made: Made[] = [];
  let previous = "";
  for (const move of readHeadMoves(repository, timeline.startedMs)) {
    const { hash, action, authored, subject, secondMs } = move;
    const from = previous;
    previous = hash;
    if (secondMs + 1000 <= timeline.startedMs) continue;
    const atMs = dateMove(repository, move);
    const commit = { hash, subject, authored, atMs, when: whenOf(timeline, atMs) };
    const step = STEP.exec(action)?.slice(1).join("") ?? "";
    const melds = /^(?:amend|squash|fixup)$/.test(step);
    const original = made.findIndex((earlier) => {
      if (melds) return earlier.hash === from;
      const isSame = earlier.subject === subject || (step === "reword" && earlier.hash === from);
      return earlier.hash === hash || (step !== "" && earlier.authored === authored && isSame);
    });
    if (original !== -1 && (made[original].when === "during" || commit.when !== "during" || !melds)) {
      made[original] = { ...made[original], hash, subject };
    } else if (MAKES.test(action) && commit.when !== "before") made.push({ ...commit, base: melds ? from : undefined });
  }
  return made;
}

/** Oldest first, less those that were since reset away. A merge has no changes of its own. */
export function readLocalCommits(repository: Repository, root: string, timeline: Timeline): LocalCommit[] {
  const made = readMade(repository, timeline);
  if (made.length === 0) return [];
  const abandoned = findAbandoned(repository, made.map(({ hash }) => hash));
  const kept = made.filter(({ hash }) => !abandoned.has(hash));
  const changes = readCommitChanges(repository, root, kept);
  return kept.map(({ hash, subject, atMs, when }) => ({ hash, subject, atMs, when, changes: changes.get(hash)! }));
}
