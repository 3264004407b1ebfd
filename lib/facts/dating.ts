// When a file changed, worked out afterwards from the times that the file system keeps.
import { lstatSync, type Stats } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { FileChange } from "../git/status.ts";
import { STATE_FOLDER } from "../project/root.ts";
import type { Removal } from "./activity.ts";
import { CLOCK_LAG_MS, type Timeline, type When, whenOf } from "./timeline.ts";

export interface Dated {
  /** Undefined when the evidence has been overwritten. */
  readonly when?: When;
  readonly atMs: number;
}

function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    // A folder on its way has become a file.
    return undefined;
  }
}

/** Whether an argument of rm or mv, typed in some folder that we do not know, names `path` or a folder above it. */
export function names({ written }: Pick<Removal, "written">, path: string): boolean {
  const tail = posix.normalize(written).replace(/^(?:\.\.?\/)+|\/+$/g, "");
  if (written[0] === "/") return `${tail}/`.endsWith(`/${path}/`);
  const [before, ...after] = tail.split("*");
  const parts = path.split("/");
  const depth = tail.split("/").length;
  return parts.some((_, index) => {
    const piece = parts.slice(index, index + depth).join("/");
    return after.length === 0 ? piece === tail : piece.startsWith(before) && piece.endsWith(after.at(-1)!);
  });
}

/** `others` are all the changes in view: one of them may be what last touched a folder. */
export function createDater(
  root: string,
  timeline: Timeline,
  others: readonly FileChange[],
): (change: FileChange) => Dated {
  let touches: Map<string, number[]> | undefined;

  /** On a disk that keeps fractions, a write that fell right on a second must not stand for all of that second. */
  function writtenMs({ mtimeMs, birthtimeMs }: Stats): number {
    if (mtimeMs % 1000 !== 0) return mtimeMs;
    return birthtimeMs % 1000 === 0 && statOf(root)!.birthtimeMs % 1000 === 0 ? mtimeMs : mtimeMs + 0.5;
  }

  /** When each folder gained or replaced one of the files in view. */
  function findTouches(): Map<string, number[]> {
    const byFolder = new Map<string, number[]>();
    const seen = new Set<string>();
    for (const { path } of [...others, { path: STATE_FOLDER }]) {
      for (let entry = join(root, path); entry.length > root.length && !seen.has(entry); entry = dirname(entry)) {
        seen.add(entry);
        const stats = statOf(entry);
        if (!stats) continue;
        if (!byFolder.has(dirname(entry))) byFolder.set(dirname(entry), []);
        byFolder.get(dirname(entry))!.push(stats.birthtimeMs, stats.ctimeMs);
      }
    }
    return byFolder;
  }

  /** All that a deleted file leaves is its folder's time, which any later entry there overwrites. */
  function dateDeletion(path: string): Dated {
    const removal = timeline.removals.findLast((candidate) => names(candidate, path));
    let folder = dirname(join(root, path));
    while (!statOf(folder)?.isDirectory()) folder = dirname(folder);
    const atMs = writtenMs(statOf(folder)!);
    const when = whenOf(timeline, atMs);
    if (when === "before") return { when, atMs };
    if (removal) return { when: "during", atMs: removal.atMs + CLOCK_LAG_MS };
    const isExplained = (touches ??= findTouches()).get(folder)?.some((touchMs) =>
      Math.abs(touchMs - atMs) < CLOCK_LAG_MS
    );
    return { when: isExplained ? undefined : when, atMs };
  }

  return ({ path, change }) => {
    const stats = statOf(join(root, path));
    if (!stats) return dateDeletion(path);
    // A move, a copy that keeps times, and chmod change only ctime.
    const mtimeMs = writtenMs(stats);
    // Deno gives ctime in whole seconds, which would draw all that was written in that second into a turn.
    const isSameWrite = change !== "renamed" && stats.ctimeMs === mtimeMs - mtimeMs % 1000;
    const ctimeMs = isSameWrite ? mtimeMs : stats.ctimeMs;
    const during = [mtimeMs, ctimeMs].find((atMs) => whenOf(timeline, atMs) === "during");
    const atMs = during ?? (change === "renamed" || mtimeMs > ctimeMs ? ctimeMs : mtimeMs);
    return { when: whenOf(timeline, atMs), atMs };
  };
}
