import { SoulError } from "../base/errors.ts";
import { plural, printable } from "../base/printable.ts";
import { readVariable, type Runtime } from "../base/runtime.ts";
import { parseTimeOrAge } from "../base/time.ts";
import { type Checkout, computeFacts, type Facts, readCheckout } from "../facts/facts.ts";
import { describeFacts } from "../facts/summary.ts";
import { createTimeline, openTimeline } from "../facts/timeline.ts";
import { findSession, type FoundSession, recentSessions } from "../hosts/find_session.ts";
import { openProject } from "../project/project.ts";
import { type SoulPaths, soulPathsOf } from "../project/soul_paths.ts";
import { redactSecrets } from "../sanitise/secrets/find.ts";
import { defineOperation, optional, toggle, word } from "./operation.ts";

export interface SessionFacts extends Facts {
  readonly session: {
    readonly host: string;
    readonly id: string;
    readonly started_at: string | null;
    readonly transcript: string;
    readonly chosen_by: string;
  } | null;
}

export interface SessionList {
  readonly sessions: readonly (NonNullable<SessionFacts["session"]> & {
    readonly files: number;
    readonly commits: number;
    readonly soul_writes: number;
    /** It changed files and wrote nothing to the soul. */
    readonly unjournaled: boolean;
  })[];
}

const LISTED_SESSIONS = 10;
const MAX_LIST_LINES = 30;

async function factsOf(
  found: FoundSession,
  checkout: Checkout,
  paths: SoulPaths,
  runtime: Runtime,
  sinceMs?: number,
): Promise<SessionFacts> {
  const { host, sessions, transcript, id, chosenBy } = found;
  const threads = await sessions.read(transcript);
  // Called from inside the session, its turn is still going on.
  const inside = readVariable(runtime, host.sessionVariable ?? host.shellVariable ?? "");
  const isLive = host.sessionVariable ? inside === id : inside !== undefined && !chosenBy.startsWith("--");
  const timeline = createTimeline(checkout.root, threads, { sinceMs, liveAtMs: isLive ? runtime.nowMs() : undefined });
  const { startedMs } = threads[transcript].activity;
  const started_at = startedMs === undefined ? null : new Date(startedMs).toISOString();
  return {
    session: {
      host: host.name,
      id: redactSecrets(id),
      started_at,
      transcript: redactSecrets(transcript),
      chosen_by: chosenBy,
    },
    ...computeFacts(checkout, paths, timeline),
  };
}

async function listSessions(checkout: Checkout, paths: SoulPaths, runtime: Runtime, sinceMs = 0): Promise<SessionList> {
  const sessions: SessionList["sessions"][number][] = [];
  for (const found of await recentSessions(checkout.root, runtime)) {
    if ((found.sessions.changedMs(found.transcript) ?? 0) < sinceMs) break;
    const chosenBy = sessions.length === 0 ? found.chosenBy : "--list";
    const { session, files, git, soul_writes } = await factsOf({ ...found, chosenBy }, checkout, paths, runtime);
    const counts = { files: files.length, commits: git?.commits.length ?? 0, soul_writes: soul_writes.length };
    sessions.push({ ...session!, ...counts, unjournaled: counts.files > 0 && counts.soul_writes === 0 });
    if (sessions.length === LISTED_SESSIONS) break;
  }
  return { sessions };
}

function describeList({ sessions }: SessionList): string {
  return sessions.map(({ started_at, host, id, files, commits, unjournaled }) =>
    printable(
      `${started_at}  ${host.padEnd(6)}  ${id}  ${plural(files, "file")}, ${plural(commits, "commit")}${
        unjournaled ? ", no entry" : ""
      }`,
    )
  ).join("\n") || "No sessions were found for this work tree.";
}

export const facts = defineOperation({
  name: "facts",
  summary: "Say exactly what a session did: files changed, commits, and checks run",
  example: "soul facts --since 2h",
  effect: "read",
  input: {
    transcript: optional(word, "FILE", "A host's transcript"),
    session: optional(word, "ID", "A session's id, or its start. Default: the current or the newest session"),
    since: optional(word, "TIME", "Only what happened after a date, a time, or an age such as 30m, 2h or 1d"),
    list: toggle("List recent sessions, and say which left changes with no entry"),
  },
  personOnly: ["transcript"],
  async run({ transcript, session, since, list }, call): Promise<SessionFacts | SessionList> {
    if ([transcript, session, list].filter(Boolean).length > 1) {
      throw new SoulError("usage", "--transcript, --session and --list each choose sessions: give one");
    }
    const sinceMs = since === undefined ? undefined : parseTimeOrAge(since, call.nowMs());
    const project = openProject(call);
    const [checkout, paths] = [readCheckout(project.root, call), soulPathsOf(project)];
    if (list) return listSessions(checkout, paths, call, sinceMs);
    const found = await findSession(project.root, call, { transcript, session });
    if (found) return factsOf(found, checkout, paths, call, sinceMs);
    return { session: null, ...computeFacts(checkout, paths, openTimeline(sinceMs ?? 0), sinceMs !== undefined) };
  },
  text(output) {
    if ("sessions" in output) return describeList(output);
    const { session } = output;
    const heading = session
      ? `Session ${session.id} (${session.host}), started ${session.started_at}, chosen by ${session.chosen_by}`
      : "No session was found, so these are git's facts alone";
    return [printable(heading), ...describeFacts(output, MAX_LIST_LINES)].join("\n");
  },
});
