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
  /** Calls whose result matters: an edit with its path, or a command. */
  readonly awaited: { readonly id: string; readonly path?: string; readonly isBackground?: boolean }[];
  /** Ids seen lately, for a host that repeats rows. */
  readonly recent: string[];
}

export interface Reading {
  readonly memory: Memory;
  emit(event: SessionEvent): void;
  /** False for a command that tells no more than that the agent was at work. */
  matters(line: string): boolean;
}

/**
 * `time`: only its timestamp counts. `act`: so does the fact that it is a tool that can change files. `abridged`: a
 * shorter row, in Latin-1 too, that reads the same.
 */
export type Triage = "skip" | "time" | "act" | "read" | { readonly abridged: string };

export interface TranscriptFormat {
  /** Whether a row near the top shows that the file is this host's. */
  recognises(row: Row): boolean;
  /** From a row's text, read as Latin-1. When in doubt, `read`: this only saves parsing. */
  triage(row: string, reading: Reading): Triage;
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

/** A JSON string that is sure to parse, for a triage to lift out of a row. */
export const SHORT_STRING = String.raw`"(?:[ !#-[\]-\xff]|\\["\\nt]){0,400}"`;

// Calls in flight are few, and short lists are far cheaper than objects whose keys come and go.
const MAX_IN_FLIGHT = 64;

export function addBounded<T>(list: T[], item: T): void {
  if (list.push(item) > MAX_IN_FLIGHT) list.shift();
}

export function takeById<T extends { readonly id: string }>(list: T[], id: string): T | undefined {
  const index = list.findLastIndex((item) => item.id === id);
  return index === -1 ? undefined : list.splice(index, 1)[0];
}
