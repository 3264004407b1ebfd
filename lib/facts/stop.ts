// Decides, at the end of a turn, whether to remind the agent to journal.
import { readBytes } from "../base/files.ts";
import { parseObject } from "../base/json.ts";
import type { Runtime } from "../base/runtime.ts";
import { VERSION } from "../base/version.ts";
import { type Cursors, readSession } from "../hosts/shared/jsonl.ts";
import { inspectFile, PRIVATE, replaceStateFile } from "../state/files.ts";
import {
  appendRecord,
  lastRecord,
  prepareSessionsFolder,
  sessionFile,
  type SessionKey,
  type SessionRecord,
} from "../state/sessions.ts";
import { markUnjournaled } from "../state/writes.ts";
import type { TranscriptFormat } from "./events.ts";
import { cursorsToSave } from "./saving.ts";
import { knownSoulWrites, type SoulPaths } from "./soul_paths.ts";
import { createTimeline } from "./timeline.ts";

export interface Stop {
  readonly root: string;
  readonly runtime: Runtime;
  readonly session: SessionKey;
  readonly transcript: string;
  readonly format: TranscriptFormat;
  readonly paths: SoulPaths;
  /** False when it may only take note: the nudge is off, or the agent is not done. */
  readonly mayNudge: boolean;
  /** Undefined if only the transcript could say. */
  readonly isHeadless?: boolean;
}

interface Nudged extends SessionRecord {
  readonly atMs: number;
}

const QUIET_MS = 30 * 60 * 1000;
// Half of what a host allows the hook.
const GIT_BUDGET_MS = 5000;

/** What the hook knew when it last ran. */
interface Progress {
  readonly version: string;
  readonly cursors: Cursors;
  /** The end of the last turn that git was asked about, with nothing due. */
  readonly clearedMs?: number;
}

function openProgress(session: SessionKey): { saved?: Progress; save(progress: Omit<Progress, "version">): void } {
  const path = sessionFile(session, "read.json");
  prepareSessionsFolder(session.stateFolder);
  const text = inspectFile(path) && readBytes(path, Infinity)?.toString();
  const saved = parseObject(text ?? "") as Progress | undefined;
  return {
    saved: saved?.version === VERSION ? saved : undefined,
    save({ cursors, clearedMs }) {
      const next = JSON.stringify({ version: VERSION, cursors: cursorsToSave(cursors), clearedMs });
      if (next !== text) replaceStateFile(path, next, PRIVATE);
    },
  };
}

/**
 * The text of a nudge, if one is due: once, and again only after a new commit and half an hour more. Throws, and so
 * never nudges, if it cannot record that it did.
 */
export async function decideStop(stop: Stop): Promise<string | undefined> {
  const { root, runtime, session, transcript, paths } = stop;
  const { saved, save } = openProgress(session);
  const cursors = await readSession(stop.format, transcript, saved?.cursors);
  const nowMs = runtime.nowMs();
  const timeline = createTimeline(root, cursors, {});
  const nudged = lastRecord<Nudged>(session, "stop");
  const wroteMs = knownSoulWrites(root, paths, timeline).reduce((last, { atMs }) => Math.max(last, atMs), 0);
  const settledMs = Math.max(wroteMs, nudged?.atMs ?? 0);
  const actedMs = timeline.spans.at(-1)?.[1];
  if (actedMs === undefined || wroteMs > (nudged?.atMs ?? 0)) markUnjournaled(root, undefined);
  if (actedMs === undefined || actedMs === saved?.clearedMs || nowMs - settledMs < QUIET_MS) {
    return void save({ cursors, clearedMs: saved?.clearedMs });
  }

  const { computeFacts, readCheckout } = await import("./facts.ts");
  const facts = computeFacts(readCheckout(root, runtime, GIT_BUDGET_MS), paths, timeline);
  const isDue = settledMs === 0
    ? facts.files.length > 0 && facts.soul_writes.length === 0
    : Boolean(facts.git?.commits.some(({ at }) => Date.parse(at) > settledMs));
  save({ cursors, clearedMs: isDue ? undefined : actedMs });
  if (isDue || settledMs === 0) markUnjournaled(root, isDue ? session.sessionId : undefined);
  if (!isDue || !stop.mayNudge) return undefined;
  // Of two hooks that race, the second finds the first's record.
  const before = appendRecord<Nudged>(session, { hook: "stop", transcript, atMs: nowMs }, nowMs);
  if (before?.atMs !== nudged?.atMs) return undefined;
  const isHeadless = stop.isHeadless ?? cursors[transcript].activity.isHeadless;
  return (await import("./nudge.ts")).composeNudge(facts, isHeadless ?? true);
}
