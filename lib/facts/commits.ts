// The commits made in this work tree since a session began, from the reflog: it tells them from those pulled in.
import { statSync } from "node:fs";
import { join } from "node:path";
import { readBytes } from "../base/files.ts";
import type { Repository } from "../git/repository.ts";
import { type Change, type ChangeKind, prefixOf } from "../git/status.ts";
import { type Timeline, type When, whenOf } from "./timeline.ts";

export interface LocalCommit {
  readonly hash: string;
  readonly subject: string;
  readonly atMs: number;
  readonly when: When;
  readonly changes: readonly Change[];
}

interface Made extends Omit<LocalCommit, "changes"> {
  readonly authored: string;
  /** For an amendment of somebody else's commit: that commit, so that only the difference counts. */
  readonly base?: string;
}

const MAX_MOVES = 2000;
const MAKES = /^(?:commit|cherry-pick|revert|am)\b/;
// A pull quotes its arguments, which may hold a URL. The commit's subject comes after the first ": ".
const STEP = /^(?:commit \((amend)|(?:(?!: ).)*\((pick|reword|edit|squash|fixup|continue))\): /;
const KINDS: Readonly<Record<string, ChangeKind>> = { A: "added", C: "added", D: "deleted", R: "renamed" };

const mtimeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

function readMade(repository: Repository, timeline: Timeline): Made[] {
  const { gitFolder, commonFolder } = repository;
  if ((mtimeOf(join(gitFolder, "logs", "HEAD")) ?? Infinity) < timeline.startedMs) return [];
  const format = "--format=%H%x00%gd%x00%gs%x00%at%x00%s";
  const log = repository.run(["log", "--walk-reflogs", "--date=unix", format, `-${MAX_MOVES}`, "HEAD", "--"]) ?? "";
  const made: Made[] = [];
  let previous = "";
  for (const line of log.split("\n").slice(0, -1).reverse()) {
    const [hash, selector, action, authored, subject] = line.split("\0");
    const from = previous;
    previous = hash;
    // The reflog counts whole seconds. A commit that is not packed yet has a file, which knows better.
    const secondMs = Number(/\{(\d+)/.exec(selector)?.[1]) * 1000;
    if (secondMs + 1000 <= timeline.startedMs) continue;
    const fileMs = mtimeOf(join(commonFolder, "objects", hash.slice(0, 2), hash.slice(2))) ?? NaN;
    const atMs = Math.abs(fileMs - secondMs) < 2000 ? fileMs : secondMs;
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

/** Git hides the parents of a commit at a shallow clone's edge, which would then seem to add every file. */
function hiddenBase(repository: Repository, hash: string): string | undefined {
  const [header] = repository.run(["cat-file", "commit", hash])!.split("\n\n");
  const parents = header.match(/(?<=^parent )\w+$/gm) ?? [];
  return parents.length > 1 ? hash : parents[0];
}

/** Oldest first, less those that were since reset away. A merge has no changes of its own. */
export function readLocalCommits(repository: Repository, root: string, timeline: Timeline): LocalCommit[] {
  const made = readMade(repository, timeline);
  if (made.length === 0) return [];
  const hashes = made.map(({ hash }) => `${hash}\n`).join("");
  const abandoned = repository.run(
    ["rev-list", "--stdin", "--not", "HEAD", "--branches", "--remotes", "--tags", "--"],
    hashes,
  )!;
  const edge = readBytes(join(repository.commonFolder, "shallow"), Infinity)?.toString() ?? "";
  const kept = made.filter(({ hash }) => !abandoned.includes(hash)).map((commit) =>
    edge.includes(commit.hash) ? { ...commit, base: commit.base ?? hiddenBase(repository, commit.hash) } : commit
  );

  const prefix = prefixOf(repository, root);
  const flags = [
    "--stdin",
    "--always",
    "--root",
    "-r",
    "-z",
    "-M",
    "--name-status",
    ...prefix ? [`--relative=${prefix}`] : [],
  ];
  const fields = repository.run(
    ["diff-tree", ...flags],
    kept.map(({ hash, base }) => `${hash}${base ? ` ${base}` : ""}\n`).join(""),
  )!.split("\0");
  const changes = new Map<string, Change[]>(kept.map(({ hash }) => [hash, []]));
  let current: Change[] = [];
  for (let index = 0; index < fields.length - 1; index++) {
    const status = fields[index];
    if (changes.has(status)) current = changes.get(status)!;
    else {
      const from = status[0] === "R" ? fields[++index] : undefined;
      current.push({ path: fields[++index], change: KINDS[status[0]] ?? "modified", from });
    }
  }
  return kept.map(({ hash, subject, atMs, when }) => ({ hash, subject, atMs, when, changes: changes.get(hash)! }));
}
