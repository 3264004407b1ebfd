// A whole session, its subagents included, with its paths made relative to the root.
import { isAbsolute, join, relative, resolve } from "node:path";
import { ignoreInputErrors } from "../base/errors.ts";
import { entryExists } from "../base/files.ts";
import { followLinks, isInside, showPath } from "../base/paths.ts";
import { lastAtOrBefore } from "../base/ranges.ts";
import { type CheckRun, type EditedFile, type Removal, type Span, spansOf } from "./activity.ts";
import type { Threads } from "./sessions.ts";

/** `outside` means between the session's turns or after the last turn. */
export type When = "before" | "during" | "outside";

export interface Timeline {
  readonly startedMs: number;
  /** The periods in which the session could have changed files. They are in order and do not overlap. */
  readonly spans: readonly Span[];
  readonly edits: ReadonlyMap<string, EditedFile>;
  readonly checks: readonly CheckRun[];
  readonly removals: readonly Removal[];
  readonly unread: number;
}

export interface TimelineOptions {
  /** Given when the session is still running. */
  readonly liveAtMs?: number;
  readonly sinceMs?: number;
}

// A file's time comes from a clock that ticks every few milliseconds, and so runs a little behind a transcript's.
export const CLOCK_LAG_MS = 10;

function merge(spans: readonly Span[]): Span[] {
  const merged: [number, number][] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** A time in whole seconds, as the reflog and some file systems give, stands for all of that second. */
export function whenOf({ startedMs, spans }: Timeline, atMs: number): When {
  const latestMs = atMs + (atMs % 1000 === 0 ? 999 : CLOCK_LAG_MS);
  const span: Span | undefined = spans[lastAtOrBefore(spans, latestMs, ([start]) => start)];
  return span && atMs <= span[1] + 1 ? "during" : atMs < startedMs ? "before" : "outside";
}

/**
 * Returns a function that makes a transcript's path relative to the root, or gives undefined for a path outside it. The
 * session may have reached the project through a link, or the project may have moved since.
 */
function createLocator(root: string, cwd = root): (path: string) => string | undefined {
  const base = ignoreInputErrors(() => entryExists(cwd) && followLinks(cwd)) || root;
  return (written) => {
    const path = isAbsolute(written) && isInside(cwd, written)
      ? join(base, relative(cwd, written))
      : resolve(base, written);
    return isInside(root, path) ? showPath(root, path) : undefined;
  };
}

export function createTimeline(root: string, threads: Threads, { liveAtMs, sinceMs = 0 }: TimelineOptions): Timeline {
  const activities = Object.values(threads).map(({ activity }) => activity);
  const locate = createLocator(root, activities[0].cwd);
  const edits = new Map<string, EditedFile>();
  for (
    const edit of activities.flatMap((activity) => Object.values(activity.edits)).sort((a, b) => a.firstMs - b.firstMs)
  ) {
    const path = locate(edit.path);
    if (path === undefined || edit.lastMs < sinceMs) continue;
    const earlier = edits.get(path);
    const change = earlier?.change === "added" && edit.change !== "deleted" ? "added" : edit.change;
    const lastMs = Math.max(edit.lastMs, earlier?.lastMs ?? 0);
    edits.set(path, { ...edit, path, change, lastMs, from: edit.from && locate(edit.from) });
  }
  // Only the session's own last turn counts as still open. A subagent's transcript does not mark its end.
  const spans = activities.flatMap((activity, index) => spansOf(activity, index === 0 ? liveAtMs : undefined));
  // A subagent that was forked from its parent repeats the parent's calls.
  const inherited = new Set(activities.length > 1 ? activities[0].checks.map(({ id }) => id) : []);
  const checks = activities.flatMap(({ checks }, index) =>
    index === 0 ? checks : checks.filter(({ id }) => !inherited.has(id))
  );
  return {
    startedMs: Math.max(sinceMs, activities[0].startedMs ?? liveAtMs ?? Infinity),
    spans: merge(spans.filter(([, end]) => end >= sinceMs).map(([start, end]) => [Math.max(start, sinceMs), end])),
    edits,
    checks: checks.filter(({ startMs }) => startMs >= sinceMs).sort((a, b) => a.startMs - b.startMs),
    removals: activities.flatMap(({ removals }) => removals).filter(({ atMs }) => atMs >= sinceMs),
    unread: Object.values(threads).reduce((sum, { unread, isTorn }) => sum + unread + Number(isTorn ?? false), 0),
  };
}

/** With no session, everything since `sinceMs` counts. */
export function openTimeline(sinceMs: number): Timeline {
  return { startedMs: sinceMs, spans: [[sinceMs, Infinity]], edits: new Map(), checks: [], removals: [], unread: 0 };
}
