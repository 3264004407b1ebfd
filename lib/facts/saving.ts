// What the stop hook saves about a session between turns. The saved state is small and holds no secrets.
import { redactSecrets } from "../sanitise/secrets/find.ts";
import type { Activity } from "./activity.ts";
import type { Threads } from "./sessions.ts";

// The nudge shows only the last few, and the saved state must not grow with the transcript.
const MAX_SAVED_CHECKS = 32;

const mask = (text?: string): string | undefined => text && redactSecrets(text);

function activityToSave(activity: Activity): Activity {
  const { cwd, edits, removals, checks, running } = activity;
  const maskedLines = new Map(checks.map(({ id, line }) => [id, line]));
  const maskedEdits = Object.values(edits).map((edit) => ({
    ...edit,
    path: redactSecrets(edit.path),
    from: mask(edit.from),
  }));
  return {
    ...activity,
    cwd: mask(cwd),
    edits: Object.fromEntries(maskedEdits.map((edit) => [` ${edit.path}`, edit])),
    removals: removals.map((removal) => ({
      ...removal,
      written: redactSecrets(removal.written),
      to: mask(removal.to),
    })),
    checks: checks.slice(-MAX_SAVED_CHECKS),
    running: running.map((one) => maskedLines.get(one.id) === one.line ? one : { ...one, line: "" }),
  };
}

/**
 * Masks secrets, which has two effects. A running check whose command holds a secret keeps the outcome `unknown`. A
 * file whose path holds a secret is from then on dated by its own times, as if no edit tool had changed it.
 */
export function threadsToSave(threads: Threads): Threads {
  return Object.fromEntries(
    Object.entries(threads).map(([transcript, { activity, ...rest }]) => {
      // The host's own fields may hold a path.
      const json = JSON.stringify(rest, (_key, value) => typeof value === "string" ? redactSecrets(value) : value);
      return [redactSecrets(transcript), { ...JSON.parse(json), activity: activityToSave(activity) }];
    }),
  );
}
