// Decides, at the end of a turn, whether to remind the agent to journal.
import { parseObject } from "../project/json.ts";
import { readBytes } from "../project/read.ts";
import type { Runtime } from "../project/runtime.ts";
import { inspectFile, replaceStateFile } from "../state/files.ts";
import {
  appendRecord,
  lastRecord,
  prepareSessionsFolder,
  sessionFile,
  type SessionKey,
  type SessionRecord,
} from "../state/sessions.ts";
import { markUnjournaled } from "../state/writes.ts";
import { VERSION } from "../project/version.ts";
import type { TranscriptFormat } from "./events.ts";
import { knownSoulWrites, type SoulPaths } from "./soul_paths.ts";
import { createTimeline } from "./timeline.ts";
import { type Cursors, readSession } from "./transcript.ts";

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
// The nudge shows only the last few, and the saved state must not grow with the transcript.
const MAX_SAVED_CHECKS = 32;

async function catchUp({ session, format, transcript }: Stop): Promise<Cursors> {
  const path = sessionFile(session, "read.json");
  prepareSessionsFolder(session.stateFolder);
  const text = inspectFile(path) && readBytes(path, Infinity)?.toString();
  const saved = parseObject(text ?? "");
  const cursors = await readSession(
    format,
    transcript,
    saved?.version === VERSION ? saved.cursors as Cursors : undefined,
  );
  for (const { activity } of Object.values(cursors)) activity.checks = activity.checks.slice(-MAX_SAVED_CHECKS);
  const next = JSON.stringify({ version: VERSION, cursors });
  if (next !== text) replaceStateFile(path, next);
  return cursors;
}

/**
 * The text of a nudge, if one is due: once, and again only after a new commit and half an hour more. Throws, and so
 * never nudges, if it cannot record that it did.
 */
export async function decideStop(stop: Stop): Promise<string | undefined> {
  const { root, runtime, session, transcript, paths } = stop;
  const cursors = await catchUp(stop);
  const nowMs = runtime.nowMs();
  const timeline = createTimeline(root, cursors, { liveAtMs: nowMs });
  const nudged = lastRecord<Nudged>(session, "stop");
  const wroteMs = knownSoulWrites(root, paths, timeline).reduce((last, { atMs }) => Math.max(last, atMs), 0);
  const settledMs = Math.max(wroteMs, nudged?.atMs ?? 0);
  if (timeline.spans.length === 0 || wroteMs > (nudged?.atMs ?? 0)) markUnjournaled(root, undefined);
  if (timeline.spans.length === 0 || nowMs - settledMs < QUIET_MS) return undefined;

  const { computeFacts, readCheckout } = await import("./facts.ts");
  const facts = computeFacts(readCheckout(root, runtime), paths, timeline);
  const isDue = settledMs === 0
    ? facts.files.length > 0 && facts.soul_writes.length === 0
    : Boolean(facts.git?.commits.some(({ at }) => Date.parse(at) > settledMs));
  if (isDue || settledMs === 0) markUnjournaled(root, isDue ? session.sessionId : undefined);
  if (!isDue || !stop.mayNudge) return undefined;
  // Of two hooks that race, the second finds the first's record.
  const before = appendRecord<Nudged>(session, { hook: "stop", transcript, atMs: nowMs }, nowMs);
  if (before?.atMs !== nudged?.atMs) return undefined;
  const isHeadless = stop.isHeadless ?? cursors[transcript].activity.isHeadless;
  return (await import("./nudge.ts")).composeNudge(facts, isHeadless ?? true);
}
