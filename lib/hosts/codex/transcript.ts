// Codex: `item_completed` events say what each tool did, in code mode too, where the calls themselves are JavaScript.
import { basename, dirname, join } from "node:path";
import { listPaths } from "../../base/files.ts";
import type { Sessions } from "../../facts/sessions.ts";
import { createJsonlSessions } from "../shared/jsonl.ts";
import {
  asText,
  optionalName,
  optionalTime,
  type Reading,
  type Row,
  SHORT_STRING,
  timeOf,
  type TranscriptFormat,
} from "../shared/rows.ts";
import { codexFolder } from "./host.ts";

const BOOKKEEPING = "token_usage_record|turn_context|world_state|compacted|inter_agent_\\w+";
const IS_BOOKKEEPING = new RegExp(`^(?:${BOOKKEEPING})$`);
const CALLS = "custom_tool_call|function_call|local_shell_call";
const TURN_EVENTS = "(?:task|turn)_(?:started|complete|aborted)";
const IS_CALL = new RegExp(`^(?:${CALLS})$`);
const TURN_EVENT = new RegExp(`^${TURN_EVENTS}$`);

const OPENING = String.raw`^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"`;
const PAYLOAD = String.raw`","payload":\{"type":"`;
const ITEM = String.raw`item_completed",(?:"\w+":"[^"]*",){0,4}"item":\{"type":"`;
const SKIPPED = new RegExp(
  `${OPENING}(?:(?:${BOOKKEEPING})"|response_item${PAYLOAD}(?!(?:${CALLS})")|event_msg${PAYLOAD}` +
    `(?:(?!item_completed"|${TURN_EVENTS}")|${ITEM}(?:AgentMessage|UserMessage|Reasoning|HookPrompt)"))`,
);
const CALL = new RegExp(`${OPENING}response_item${PAYLOAD}`);
const COMMAND = new RegExp(
  `${OPENING}event_msg${PAYLOAD}${ITEM}CommandExecution",` +
    String.raw`(?:"\w+":"[^"]*",){0,4}"command":\["[^"]*","-l?c",(${SHORT_STRING})\]`,
);
const CHANGES = { add: "added", update: "modified", delete: "deleted" } as const;

/** The line that a shell was given, or else the words themselves. */
function lineOf(command: Row): string {
  if (!Array.isArray(command)) return asText(command);
  const isShell = command.length >= 3 && /^-(?:l?c|Command)$/.test(command.at(-2));
  return isShell
    ? asText(command.at(-1))
    : command.map((word) => /^[\w./=:@-]+$/.test(word) ? word : JSON.stringify(word)).join(" ");
}

function readItem({ item, started_at_ms, completed_at_ms }: Row, timestamp: unknown, { emit }: Reading): void {
  const atMs = optionalTime(completed_at_ms) ?? timeOf(timestamp);
  if (item.type === "CommandExecution" && item.status !== "declined" && item.source !== "user_shell") {
    const id = asText(item.id);
    emit({
      kind: "command",
      id,
      line: lineOf(item.command),
      atMs: optionalTime(started_at_ms) ?? atMs,
    });
    // An exit code of -1 means that the command was killed when Codex exited.
    const exitCode = typeof item.exit_code === "number" && item.exit_code >= 0 ? item.exit_code : undefined;
    emit({ kind: "result", id, atMs, exitCode, output: asText(item.aggregated_output ?? "") });
  } else if (item.type === "FileChange" && (item.status ?? "completed") === "completed") {
    for (const [path, { type, move_path }] of Object.entries<Row>(item.changes)) {
      const change = CHANGES[type as keyof typeof CHANGES] ?? "modified";
      emit({ kind: "edit", atMs, change, path: asText(move_path ?? path), from: move_path ? path : undefined });
    }
  } else if (item.type === "McpToolCall") emit({ kind: "work", atMs, acts: true });
  for (const id of [item.agent_thread_id, ...item.receiver_thread_ids ?? []]) {
    if (id) emit({ kind: "subagent", id: asText(id) });
  }
}

function read({ type, payload, timestamp }: Row, reading: Reading): boolean {
  const { emit } = reading;
  if (type === "session_meta") {
    const { id, cwd, source, parent_thread_id } = payload;
    emit({
      kind: "about",
      id: optionalName(id),
      cwd: optionalName(cwd),
      isHeadless: source === "exec",
      isSubagent: Boolean(parent_thread_id ?? source?.subagent),
    });
    emit({ kind: "work", atMs: timeOf(payload.timestamp ?? timestamp) });
  } else if (type === "response_item") {
    if (IS_CALL.test(payload.type)) emit({ kind: "work", atMs: timeOf(timestamp), acts: true });
  } else if (type !== "event_msg") return IS_BOOKKEEPING.test(type);
  else if (payload.type === "item_completed") readItem(payload, timestamp, reading);
  else if (TURN_EVENT.test(payload.type)) {
    emit({ kind: payload.type.endsWith("started") ? "prompt" : "turn-end", atMs: timeOf(timestamp) });
  }
  return true;
}

/** Sessions are kept by year, month and day. */
function dayFolders(sessions: string): string[] {
  const below = (folder: string): string[] => listPaths(folder, (name) => /^\d+$/.test(name));
  return below(sessions).flatMap(below).flatMap(below);
}

export const codexFormat: TranscriptFormat = {
  recognises: (row) => ["session_meta", "event_msg", "response_item"].includes(row.type),
  triage(row, { matters }) {
    if (SKIPPED.test(row)) return "skip";
    if (CALL.test(row)) return "act";
    const command = COMMAND.exec(row)?.[1];
    // A command that took under a second did not outlast its turn, so its times need not be read.
    const isPlain = command !== undefined && row.slice(-160).includes('{"secs":0,') && !matters(JSON.parse(command));
    return isPlain ? "time" : "read";
  },
  read,
  subagentFiles(transcript, _sessionId, ids) {
    if (ids.length === 0) return [];
    const day = dirname(transcript);
    const later = /^\d\d$/.test(basename(day))
      ? dayFolders(join(day, "../../..")).filter((folder) => folder > day)
      : [];
    return [day, ...later].flatMap((folder) =>
      listPaths(folder, (name) => ids.some((id) => name.endsWith(`-${id}.jsonl`)))
    );
  },
  list: (runtime, _top, id = "") =>
    dayFolders(join(codexFolder(runtime), "sessions")).flatMap((day) =>
      listPaths(day, (name) => name.includes(id) && name.endsWith(".jsonl"))
    ),
};

export const codexSessions: Sessions = createJsonlSessions(codexFormat);
