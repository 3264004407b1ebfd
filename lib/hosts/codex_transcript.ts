// Codex: `item_completed` events say what each tool did, in code mode too, where the calls themselves are JavaScript.
import { basename, dirname, join } from "node:path";
import { listPaths } from "../project/folders.ts";
import { asText, type Reading, type Row, timeOf } from "../session/events.ts";
import type { Transcripts } from "./host.ts";

const BOOKKEEPING = "token_usage_record|turn_context|world_state|compacted|inter_agent_\\w+";
const IS_BOOKKEEPING = new RegExp(`^(?:${BOOKKEEPING})$`);
const OPENING = /^\{"timestamp":"[^"]*",(?:"ordinal":\d+,)?"type":"(\w+)","payload":\{(?:"type":"(\w+)")?/;
const IS_CALL = /^(?:custom_tool_call|function_call|local_shell_call)$/;
const TURN_EVENT = /^(?:task|turn)_(?:started|complete|aborted)$/;
const QUIET_ITEM = /"item":\{"type":"(?:AgentMessage|UserMessage|Reasoning|HookPrompt)"/;
const CHANGES = { add: "added", update: "modified", delete: "deleted" } as const;

/** The line that a shell was given, or else the words themselves. */
function lineOf(command: Row): string {
  if (!Array.isArray(command)) return asText(command);
  const isShell = command.length >= 3 && /^-(?:l?c|Command)$/.test(command.at(-2));
  return isShell
    ? asText(command.at(-1))
    : command.map((word) => /^[\w./=:@-]+$/.test(word) ? word : JSON.stringify(word)).join(" ");
}

function readItem({ item, started_at_ms, completed_at_ms }: Row, rowMs: number, { emit }: Reading): void {
  const atMs: number = typeof completed_at_ms === "number" ? completed_at_ms : rowMs;
  if (item.type === "CommandExecution" && item.status !== "declined" && item.source !== "user_shell") {
    const id = asText(item.id);
    emit({
      kind: "command",
      id,
      line: lineOf(item.command),
      atMs: typeof started_at_ms === "number" ? started_at_ms : atMs,
    });
    // -1 means that it was killed when Codex exited.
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
      id,
      cwd,
      isHeadless: source === "exec",
      isSubagent: Boolean(parent_thread_id ?? source?.subagent),
    });
    emit({ kind: "work", atMs: timeOf(payload.timestamp ?? timestamp) });
  } else if (type === "response_item") {
    if (IS_CALL.test(payload.type)) emit({ kind: "work", atMs: timeOf(timestamp), acts: true });
  } else if (type !== "event_msg") return IS_BOOKKEEPING.test(type);
  else if (payload.type === "item_completed") readItem(payload, timeOf(timestamp), reading);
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

export const codexTranscripts: Transcripts = {
  recognises: (row) => /^(?:session_meta|event_msg|response_item)$/.test(row.type),
  triage(opening) {
    const [, type, kind = ""] = OPENING.exec(opening) ?? [];
    if (type === "response_item") return IS_CALL.test(kind) ? "act" : "skip";
    if (type !== "event_msg") return type !== undefined && IS_BOOKKEEPING.test(type) ? "skip" : "read";
    return kind === "" || TURN_EVENT.test(kind) || (kind === "item_completed" && !QUIET_ITEM.test(opening))
      ? "read"
      : "skip";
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
  find: (home, _top, id = "") =>
    dayFolders(join(home, "sessions")).flatMap((day) =>
      listPaths(day, (name) => name.includes(id) && name.endsWith(".jsonl"))
    ),
};
