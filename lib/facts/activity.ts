// Reduces one transcript's events to what the facts need. The result is plain data, so that the stop hook can save it
// and resume later.
import type { CheckKind } from "../../patterns/checks.ts";
import { redactSecrets } from "../sanitise/secrets/find.ts";
import { createJudge, type Judge, type Outcome } from "./checks/checks.ts";
import { simpleCommands } from "./checks/shell.ts";
import { addBounded, type SessionEvent, takeById } from "./events.ts";

/** The start and end of a period, in milliseconds. */
export type Span = readonly [number, number];

export interface EditedFile {
  readonly path: string;
  readonly change: "added" | "modified" | "deleted";
  readonly from?: string;
  readonly firstMs: number;
  readonly lastMs: number;
}

export interface CheckRun {
  readonly id: string;
  /** The command line, with secrets masked. */
  readonly line: string;
  readonly startMs: number;
  endMs?: number;
  results: readonly { readonly kind: CheckKind; readonly outcome: Outcome }[];
}

/** An argument of rm or mv. A deleted file has no time of its own, so this is the evidence of who removed it. */
export interface Removal {
  readonly written: string;
  readonly to?: string;
  readonly atMs: number;
}

export interface Activity {
  id?: string;
  cwd?: string;
  isHeadless?: boolean;
  isSubagent?: boolean;
  startedMs?: number;
  /** Finished turns in which the agent could have changed a file, and finished background commands. */
  readonly spans: Span[];
  turn?: { readonly startMs: number; lastMs: number; acts: boolean };
  /**
   * The edited files by path. Each key starts with a space, so that a path cannot be a special key such as `__proto__`.
   */
  readonly edits: Record<string, EditedFile>;
  checks: CheckRun[];
  removals: Removal[];
  /** Commands that have not ended. `line` is empty unless the command is a check. */
  running: {
    readonly id: string;
    readonly startMs: number;
    readonly line: string;
    readonly isBackground?: boolean;
  }[];
  readonly subagents: string[];
}

const MAX_REMOVALS = 1000;
const MAX_KNOWN_COMMANDS = 256;
const MAY_REMOVE = /\b(?:rm|mv|rmdir|unlink|trash)\b/;

export function newActivity(): Activity {
  return { spans: [], edits: {}, checks: [], removals: [], running: [], subagents: [] };
}

function addSpan({ spans }: Activity, [start, end]: Span): void {
  const last = spans.at(-1);
  if (last && start <= last[1] && end >= last[0]) {
    spans[spans.length - 1] = [Math.min(start, last[0]), Math.max(end, last[1])];
  } else spans.push([start, end]);
}

function closeTurn(activity: Activity): void {
  if (activity.turn?.acts) addSpan(activity, [activity.turn.startMs, activity.turn.lastMs]);
  activity.turn = undefined;
}

function noteWork(activity: Activity, atMs: number, acts = false): void {
  activity.startedMs = Math.min(activity.startedMs ?? atMs, atMs);
  const turn = activity.turn ??= { startMs: atMs, lastMs: atMs, acts };
  turn.lastMs = Math.max(turn.lastMs, atMs);
  turn.acts ||= acts;
}

function noteRemovals(activity: Activity, line: string, atMs: number): void {
  for (const words of simpleCommands(line)) {
    const [program, ...rest] = words[0] === "git" ? words.slice(1) : words;
    if (!/^(?:rm|mv|rmdir|unlink|trash)$/.test(program ?? "")) continue;
    const paths = rest.filter((word) => word[0] !== "-").slice(0, MAX_REMOVALS);
    const to = program === "mv" ? paths.pop() : undefined;
    activity.removals.push(...paths.map((written) => ({ written, to, atMs })));
  }
  if (activity.removals.length > 2 * MAX_REMOVALS) activity.removals = activity.removals.slice(-MAX_REMOVALS);
}

function noteEdit({ edits }: Activity, { path, change, from, atMs }: SessionEvent & { kind: "edit" }): void {
  const earlier: EditedFile | undefined = edits[` ${from ?? path}`];
  if (from !== undefined) delete edits[` ${from}`];
  const isNew = (earlier?.change ?? change) === "added";
  if (isNew && change === "deleted") return void delete edits[` ${path}`];
  edits[` ${path}`] = {
    path,
    change: isNew ? "added" : change === "deleted" ? change : "modified",
    from: isNew ? undefined : earlier?.from ?? from,
    firstMs: earlier?.firstMs ?? atMs,
    lastMs: atMs,
  };
}

function noteResult(activity: Activity, event: SessionEvent & { kind: "result" }, commandOf: CommandOf): void {
  const { id, atMs, exitCode, output } = event;
  const command = takeById(activity.running, id);
  if (!command) return;
  const index = command.line === "" ? -1 : activity.checks.findLastIndex((check) => check.id === id);
  const check: CheckRun | undefined = activity.checks[index];
  if (atMs === undefined) return void (check && activity.checks.splice(index, 1));
  // A background command may have ended after its turn did.
  if (exitCode !== undefined && atMs > (activity.turn?.lastMs ?? 0)) addSpan(activity, [command.startMs, atMs]);
  if (!check) return;
  check.endMs = atMs;
  check.results = commandOf(command.line).check!.judge(exitCode, output);
}

/** What can be known about a command line before its result arrives. */
interface CommandTraits {
  readonly mayRemove: boolean;
  readonly check?: Pick<CheckRun, "line" | "results"> & { readonly judge: Judge };
}

type CommandOf = (line: string) => CommandTraits;

function describeCommand(line: string): CommandTraits {
  const judge = createJudge(line);
  const check = judge && { line: redactSecrets(line), results: judge(undefined, ""), judge };
  return { mayRemove: MAY_REMOVE.test(line), check };
}

export interface Recorder {
  apply(event: SessionEvent): void;
  matters(line: string): boolean;
}

export function createRecorder(activity: Activity): Recorder {
  // A session runs the same few commands over and over.
  const known = new Map<string, CommandTraits>();
  const commandOf = (line: string): CommandTraits => {
    if (known.size > MAX_KNOWN_COMMANDS) known.clear();
    return known.get(line) ?? known.set(line, describeCommand(line)).get(line)!;
  };
  return {
    apply: (event) => applyEvent(activity, event, commandOf),
    matters(line) {
      const { mayRemove, check } = commandOf(line);
      return mayRemove || check !== undefined;
    },
  };
}

function applyEvent(activity: Activity, event: SessionEvent, commandOf: CommandOf): void {
  switch (event.kind) {
    case "about":
      activity.id ??= event.id;
      activity.cwd ??= event.cwd;
      activity.isSubagent ??= event.isSubagent;
      activity.isHeadless ??= event.isHeadless;
      return;
    case "prompt":
      closeTurn(activity);
      return noteWork(activity, event.atMs);
    case "turn-end":
      noteWork(activity, event.atMs);
      return closeTurn(activity);
    case "work":
      return noteWork(activity, event.atMs, event.acts);
    case "edit":
      noteWork(activity, event.atMs, true);
      return noteEdit(activity, event);
    case "command": {
      const { id, line, atMs, isBackground } = event;
      if (activity.turn) noteWork(activity, atMs, true);
      const { mayRemove, check } = commandOf(line);
      if (mayRemove) noteRemovals(activity, line, atMs);
      addBounded(activity.running, { id, startMs: atMs, line: check ? line : "", isBackground });
      if (check) {
        activity.checks.push({ id, line: check.line, startMs: atMs, endMs: undefined, results: check.results });
      }
      return;
    }
    case "result":
      return noteResult(activity, event, commandOf);
    case "subagent":
      if (!activity.subagents.includes(event.id)) activity.subagents.push(event.id);
  }
}

/**
 * The periods in which the session could have changed files. If the session is still running, its open turn and its
 * background commands last until `liveAtMs`.
 */
export function spansOf({ spans, turn, running }: Activity, liveAtMs?: number): Span[] {
  const unfinished = liveAtMs === undefined ? [] : running.filter(({ isBackground }) => isBackground);
  return [
    ...spans,
    ...turn?.acts ? [[turn.startMs, Math.max(turn.lastMs, liveAtMs ?? 0)] as const] : [],
    ...unfinished.map(({ startMs }): Span => [startMs, liveAtMs!]),
  ];
}
