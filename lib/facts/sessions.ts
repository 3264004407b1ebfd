// What facts need from a host's record of its sessions, wherever and however the host keeps it.
import type { Runtime } from "../base/runtime.ts";
import type { Activity } from "./activity.ts";

/**
 * What has been read of one transcript. A host adds whatever fields it needs to go on from there: the stop hook saves
 * the whole as JSON, and gives it back at the next turn.
 */
export interface Thread {
  readonly activity: Activity;
  /** The rows that could not be understood. */
  unread: number;
  /** Whether it ends in part of a row, which a later read may find whole. */
  isTorn?: boolean;
}

/** By transcript: the session's own first, then its subagents'. */
export type Threads = Record<string, Thread>;

/** A transcript is named by a string that only the host has to understand, such as a path. */
export interface Sessions {
  /** Transcripts that may be of a session with this id, or else of one in this work tree. It may list too many. */
  list(runtime: Runtime, workTree: string, id?: string): string[];
  /** Undefined if there is no such transcript. */
  changedMs(transcript: string): number | undefined;
  /** What its opening says of a session: its id, its folder, and whether it is a subagent's. */
  peek(transcript: string): Pick<Activity, "id" | "cwd" | "isSubagent">;
  /** Passes each event to `createRecorder`, going on from `saved` if the transcript has only grown. */
  read(transcript: string, saved?: Threads): Promise<Threads>;
  /** Whether a file that the user names is one of this host's transcripts. */
  recognises?(path: string): boolean;
}
