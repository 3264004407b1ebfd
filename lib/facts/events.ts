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

// Calls in flight are few, and short lists are far cheaper than objects whose keys come and go.
const MAX_IN_FLIGHT = 64;

export function addBounded<T>(list: T[], item: T): void {
  if (list.push(item) > MAX_IN_FLIGHT) list.shift();
}

export function takeById<T extends { readonly id: string }>(list: T[], id: string): T | undefined {
  const index = list.findLastIndex((item) => item.id === id);
  return index === -1 ? undefined : list.splice(index, 1)[0];
}
