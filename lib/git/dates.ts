// When git first had a file, and which files it has lost.
import { ignoreInputErrors } from "../base/errors.ts";
import type { Runtime } from "../base/runtime.ts";
import { listTracked } from "./paths.ts";
import { openRepository, prefixOf } from "./repository.ts";

const MAX_COMMITS = 20_000;
const PATHS_IN_ONE_LOG = 200;

/** For each of `paths` that is committed, the author's time of the commit that added it. All are relative to the root. */
export function readAddedTimes(
  root: string,
  runtime: Runtime,
  paths: readonly string[],
  within: readonly string[],
): Map<string, number> {
  const times = new Map<string, number>();
  ignoreInputErrors(() => {
    const repository = openRepository(root, runtime);
    // A walk of the history is long, so it is spared for files that git does not have.
    if (!repository || (paths.length <= PATHS_IN_ONE_LOG && !listTracked(repository, root, paths)?.length)) return;
    const prefix = prefixOf(repository, root);
    const args = [
      "log",
      "-z",
      "--name-status",
      "-M",
      "--diff-merges=first-parent",
      "--diff-filter=AR",
      "--format=%x01%at",
      `-${MAX_COMMITS}`,
    ];
    const fields = repository.run([...args, "HEAD", "--", ...within.map((path) => prefix + path)])?.split("\0") ?? [];
    // Each name that a file has had, with its name today. The oldest commit that adds one comes last, and wins.
    const followed = new Map(paths.map((path) => [prefix + path, path]));
    let atMs = 0;
    for (let index = 0; index < fields.length; index++) {
      const status = fields[index].trim();
      if (status[0] === "\x01") atMs = 1000 * Number(status.slice(1));
      if (status[0] !== "A" && status[0] !== "R") continue;
      const from = status[0] === "R" ? fields[++index] : undefined;
      const today = followed.get(fields[++index]);
      if (today === undefined) continue;
      times.set(today, atMs);
      if (from !== undefined) followed.set(from, today);
    }
  });
  return times;
}

/** The paths from the root that were deleted or renamed up to `head`, since the commit `since` if git still has that. */
export function readRemovedPaths(root: string, runtime: Runtime, head: string, since?: string): string[] {
  const repository = ignoreInputErrors(() => openRepository(root, runtime));
  const prefix = repository ? prefixOf(repository, root) : "";
  const args = ["log", "-z", "--name-only", "--no-renames", "--diff-filter=D", "--format=", `-${MAX_COMMITS}`];
  const list = (range: string): string | undefined =>
    ignoreInputErrors(() => repository?.run([...args, range, "--", prefix || "."]));
  const listed = (since && list(`${since}..${head}`)) ?? list(head) ?? "";
  return listed.split("\0").map((path) => path.replace(/^\n/, "")).filter(Boolean).map((path) =>
    path.slice(prefix.length)
  );
}
