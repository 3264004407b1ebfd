// The end of a turn: reads what is new in the transcript, asks the policy, and records the answer.
import { readBytes } from "../base/files.ts";
import { parseObject } from "../base/json.ts";
import type { Runtime } from "../base/runtime.ts";
import { VERSION } from "../base/version.ts";
import { isSoulDocument, type SoulPaths } from "../project/soul_paths.ts";
import { inspectFile, PRIVATE, replaceStateFile } from "../state/files.ts";
import {
  appendRecord,
  lastRecord,
  prepareSessionsFolder,
  sessionFile,
  type SessionKey,
  type SessionRecord,
} from "../state/sessions.ts";
import { markUnjournaled, readWrites } from "../state/writes.ts";
import type { Facts } from "./facts.ts";
import { judgeTurn, type Milestones, needsFacts } from "./nudge_policy.ts";
import { threadsToSave } from "./saving.ts";
import type { Sessions, Threads } from "./sessions.ts";
import { createTimeline, type Timeline, whenOf } from "./timeline.ts";

export interface TurnEnd {
  readonly root: string;
  readonly runtime: Runtime;
  readonly session: SessionKey;
  readonly transcript: string;
  readonly sessions: Sessions;
  readonly paths: SoulPaths;
  /** False if the hook may only update its records, because the nudge is off or the agent is not done. */
  readonly mayNudge: boolean;
  /** Undefined if the payload does not say, in which case the transcript may. */
  readonly isHeadless?: boolean;
}

interface Nudged extends SessionRecord {
  readonly atMs: number;
}

// This is half of the time that a host allows the hook.
const GIT_BUDGET_MS = 5000;

/** What the hook knew when it last ran. */
interface SavedReading {
  readonly version: string;
  readonly threads: Threads;
  /** The end of the last turn whose facts were computed and called for no nudge. */
  readonly clearedMs?: number;
}

function openProgress(
  session: SessionKey,
): { saved?: SavedReading; save(progress: Omit<SavedReading, "version">): void } {
  const path = sessionFile(session, "read.json");
  prepareSessionsFolder(session.stateFolder);
  const text = inspectFile(path) && readBytes(path, Infinity)?.toString();
  const saved = parseObject(text ?? "") as SavedReading | undefined;
  return {
    saved: saved?.version === VERSION ? saved : undefined,
    save({ threads, clearedMs }) {
      const next = JSON.stringify({ version: VERSION, threads: threadsToSave(threads), clearedMs });
      if (next !== text) replaceStateFile(path, next, PRIVATE);
    },
  };
}

/** The session's writes that can be known without git: by an edit tool, or through soul itself. */
function knownSoulWrites(root: string, paths: SoulPaths, timeline: Timeline): { path: string; atMs: number }[] {
  const edited = [...timeline.edits.values()].filter(({ path }) => isSoulDocument(paths, path));
  const written = readWrites(root, timeline.startedMs).filter(({ atMs }) => whenOf(timeline, atMs) === "during");
  return [...edited.map(({ path, lastMs }) => ({ path, atMs: lastMs })), ...written];
}

/** The text of a nudge, if one is due. Throws, and so never nudges, if it cannot record that it did. */
export async function endTurn(turn: TurnEnd): Promise<string | undefined> {
  const { root, runtime, session, transcript, paths } = turn;
  const { saved, save } = openProgress(session);
  const threads = await turn.sessions.read(transcript, saved?.threads);
  const nowMs = runtime.nowMs();
  const timeline = createTimeline(root, threads, {});
  const milestones: Milestones = {
    actedMs: timeline.spans.at(-1)?.[1],
    wroteMs: knownSoulWrites(root, paths, timeline).reduce((last, { atMs }) => Math.max(last, atMs), 0),
    nudgedMs: lastRecord<Nudged>(session, "stop")?.atMs,
    clearedMs: saved?.clearedMs,
  };
  let facts: Facts | undefined;
  if (needsFacts(milestones, nowMs)) {
    const { computeFacts, readCheckout } = await import("./facts.ts");
    facts = computeFacts(readCheckout(root, runtime, GIT_BUDGET_MS), paths, timeline);
  }

  const { isDue, isUnjournaled } = judgeTurn(milestones, facts);
  save({ threads, clearedMs: facts && !isDue ? milestones.actedMs : milestones.clearedMs });
  if (isUnjournaled !== undefined) markUnjournaled(root, isUnjournaled ? session.sessionId : undefined);
  if (!facts || !isDue || !turn.mayNudge) return undefined;
  // If two hooks run at once, the second finds the record of the first and stays silent.
  const before = appendRecord<Nudged>(session, { hook: "stop", transcript, atMs: nowMs }, nowMs);
  if (before?.atMs !== milestones.nudgedMs) return undefined;
  const isHeadless = turn.isHeadless ?? threads[transcript].activity.isHeadless;
  return (await import("./nudge.ts")).composeNudge(facts, isHeadless ?? true);
}
