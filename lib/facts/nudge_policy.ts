// When a session is reminded to journal. These functions are pure: stop.ts does the reading and the recording.
import type { Facts } from "./facts.ts";

/** The times on which the policy depends. Each is absent if its event has not happened. */
export interface Milestones {
  /** The end of the last turn in which the agent could have changed a file. */
  readonly actedMs?: number;
  /** The session's last write to a soul document. */
  readonly wroteMs?: number;
  readonly nudgedMs?: number;
  /** The `actedMs` of the last turn whose facts were computed and called for no nudge. */
  readonly clearedMs?: number;
}

export interface Verdict {
  readonly isDue: boolean;
  /** Whether the session leaves changes with no entry. Undefined if this turn does not say. */
  readonly isUnjournaled?: boolean;
}

const QUIET_MS = 30 * 60 * 1000;

const lastAddressedMs = ({ wroteMs = 0, nudgedMs = 0 }: Milestones): number => Math.max(wroteMs, nudgedMs);

/** Computing the facts runs git, which is slow. Most turns can be judged without them. */
export function needsFacts(milestones: Milestones, nowMs: number): boolean {
  const { actedMs, clearedMs } = milestones;
  return actedMs !== undefined && actedMs !== clearedMs && nowMs - lastAddressedMs(milestones) >= QUIET_MS;
}

/** A nudge is due once, and again only after a new commit and half an hour more. */
export function judgeTurn(milestones: Milestones, facts?: Facts): Verdict {
  const { actedMs, wroteMs = 0, nudgedMs = 0 } = milestones;
  const addressedMs = lastAddressedMs(milestones);
  if (facts && addressedMs === 0) {
    const isDue = facts.files.length > 0 && facts.soul_writes.length === 0;
    return { isDue, isUnjournaled: isDue };
  }
  if (facts?.git?.commits.some(({ at }) => Date.parse(at) > addressedMs)) return { isDue: true, isUnjournaled: true };
  return { isDue: false, isUnjournaled: actedMs === undefined || wroteMs > nudgedMs ? false : undefined };
}
