import type { Cap } from "../base/cap.ts";
import type { Runtime } from "../base/runtime.ts";
import type { History, StartSource } from "../context/delivery.ts";
import type { TranscriptFormat } from "../facts/events.ts";
import type { FileEdit } from "../store/gate/host_edits.ts";
import type { Payload } from "./shared/payload.ts";

export const HOOK_NAMES = ["identity", "session-start", "stop", "pre-write"] as const;
export type HookName = typeof HOOK_NAMES[number];
export type Scope = "project" | "user";

export interface Registration {
  readonly event: string;
  readonly matcher?: string;
}

export interface Transcripts extends TranscriptFormat {
  /** Files in the host's own folder that may be sessions with this id, or else sessions in this work tree. */
  find(userFolder: string, workTree: string, id?: string): string[];
}

/** All that differs between agent clients. Nothing outside lib/hosts/ branches on a host's name. */
export interface Host {
  readonly name: string;
  readonly title: string;
  /** The folder of its settings in a project. */
  readonly projectFolder: string;
  userFolder(runtime: Runtime): string;
  /** In either folder. */
  readonly hooksFile: string;
  /** Further files in the project folder from which it runs hooks. */
  readonly otherHooksFiles: readonly string[];
  readonly registrations: Readonly<Record<HookName, Registration>>;
  /** The variable in which it tells a hook the folder that it was started in, where a payload's `cwd` can move. */
  readonly projectVariable?: string;
  /** The key of a hook that it gives to PowerShell on Windows. Absent if it uses Git's bash there. */
  readonly powerShellKey?: "command" | "commandWindows";
  /** Milliseconds in one unit of a hook's `timeout`. */
  readonly timeoutUnitMs: number;
  /** What the user still has to do before the host runs newly registered hooks. */
  readonly trustStep: Readonly<Record<Scope, string>>;
  readonly cap: Cap;
  /** Why context is asked for, or undefined if the payload is not a start of this host's. */
  startSource(payload: Payload): StartSource | undefined;
  /** What a tool call is about to write. None for any other tool. */
  readEdits(payload: Payload, cwd: string): FileEdit[];
  /** Sources on which it drops an earlier copy of the context, though the others keep theirs. */
  readonly dropsContextOn: readonly StartSource[];
  /** Sources on which it runs the hook and then discards the reply. */
  readonly discardsReplyOn: readonly StartSource[];
  /** In the agent's shell: the variable that holds the session's id, or failing that one that is merely set. */
  readonly sessionVariable?: string;
  readonly shellVariable?: string;
  /** Where a hook's environment shows it. */
  isHeadless?(runtime: Runtime): boolean;
  loadTranscripts(): Promise<Transcripts>;
  /** For a host that gets its context with a prompt. */
  loadHistory?(): Promise<History>;
}
