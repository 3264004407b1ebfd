// What a transcript says, in terms that are the same for every host.

export type SessionEvent =
  /** Any of these may come later than the first row. */
  | { kind: "about"; id?: string; cwd?: string; isHeadless?: boolean; isSubagent?: boolean }
  | { kind: "prompt" | "turn-end"; atMs: number }
  /** The agent was at work. `acts` if with a tool that can change files. */
  | { kind: "work"; atMs: number; acts?: boolean }
  /** Only an edit that was applied. */
  | { kind: "edit"; atMs: number; path: string; change: "added" | "modified" | "deleted"; from?: string }
  | { kind: "command"; atMs: number; id: string; line: string; isBackground?: boolean }
  /** `exitCode` is absent if it is unknown; `atMs` too, if it never ran. */
  | { kind: "result"; id: string; atMs?: number; exitCode?: number; output: string }
  | { kind: "subagent"; id: string };

/** What an adapter may remember between rows. It is saved as JSON, so that reading can resume. */
export interface Memory {
  /** Calls whose result matters, by id. */
  readonly awaited: Record<string, string>;
  /** Ids seen lately, for a host that repeats rows. */
  recent: string[];
}

export interface Reading {
  readonly memory: Memory;
  emit(event: SessionEvent): void;
  /** Whether a command's result tells anything. */
  needsResult(line: string): boolean;
}

/** `time`: only its timestamp counts. `act`: so does the fact that it is a tool that can change files. */
export type Triage = "skip" | "time" | "act" | "read";

export interface TranscriptFormat {
  /** Whether a row near the top shows that the file is this host's. */
  recognises(row: Row): boolean;
  /** From a row's opening, as Latin-1, or its bytes. When in doubt, `read`: this only saves parsing. */
  triage(opening: string, bytes: Buffer, memory: Memory): Triage;
  /** Returns false for a row of an unknown kind. */
  read(row: Row, reading: Reading): boolean;
  /** The transcripts of a session's subagents. `ids` are those that its rows have named. */
  subagentFiles(transcript: string, sessionId: string, ids: readonly string[]): string[];
}

/** Any JSON. An adapter that meets a shape it does not expect throws, and the row is counted as unread. */
// deno-lint-ignore no-explicit-any
export type Row = any;

export function timeOf(timestamp: unknown): number {
  const ms = Date.parse(asText(timestamp));
  if (Number.isNaN(ms)) throw new TypeError("not a time");
  return ms;
}

export function asText(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("not text");
  return value;
}
