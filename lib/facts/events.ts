// What a transcript says, in terms that are the same for every host.

export type SessionEvent =
  /** Details of the session. A host may give them in any row, and not only in the first. */
  | { kind: "about"; id?: string; cwd?: string; isHeadless?: boolean; isSubagent?: boolean }
  | { kind: "prompt" | "turn-end"; atMs: number }
  /** The agent was at work. `acts` is true if it used a tool that can change files. */
  | { kind: "work"; atMs: number; acts?: boolean }
  /** An edit that was applied. Failed and denied edits give no event. */
  | { kind: "edit"; atMs: number; path: string; change: "added" | "modified" | "deleted"; from?: string }
  | { kind: "command"; atMs: number; id: string; line: string; isBackground?: boolean }
  /** `exitCode` is absent if it is unknown. `atMs` is absent if the command never ran. */
  | { kind: "result"; id: string; atMs?: number; exitCode?: number; output: string }
  | { kind: "subagent"; id: string };

// Few tool calls are unfinished at any time, and a short list is far cheaper than an object whose keys keep changing.
const MAX_IN_FLIGHT = 64;

export function addBounded<T>(list: T[], item: T): void {
  if (list.push(item) > MAX_IN_FLIGHT) list.shift();
}

export function takeById<T extends { readonly id: string }>(list: T[], id: string): T | undefined {
  const index = list.findLastIndex((item) => item.id === id);
  return index === -1 ? undefined : list.splice(index, 1)[0];
}
