// Claude Code: `assistant` rows hold tool calls, and `user` rows their results or a prompt.
import { basename, dirname, join } from "node:path";
import { listPaths } from "../../base/files.ts";
import { addBounded, takeById } from "../../facts/events.ts";
import type { Sessions } from "../../facts/sessions.ts";
import { createJsonlSessions } from "../shared/jsonl.ts";
import {
  asText,
  optionalName,
  type Reading,
  type Row,
  SHORT_STRING,
  timeOf,
  type TranscriptFormat,
} from "../shared/rows.ts";
import { claudeFolder } from "./host.ts";

const BOOKKEEPING = "api-request(?:-[a-z]+)?|call-started|last-prompt|atis-latch|tools-used|cost-state|mode|summary|" +
  "file-history-[a-z]+|permission-mode|custom-title|ai-title|agent-[a-z]+|tag|pr-link|worktree-state|progress|system";
const READ_ONLY_TOOLS = "Read|Grep|Glob|LS|WebFetch|WebSearch|ToolSearch|TodoWrite|AskUserQuestion";
const IS_BOOKKEEPING = new RegExp(`^(?:${BOOKKEEPING})$`);
const IS_READ_ONLY = new RegExp(`^(?:${READ_ONLY_TOOLS})$`);
const EDIT_TOOLS = new Set(["Edit", "MultiEdit", "Write", "NotebookEdit"]);

const ENVELOPE = String.raw`^\{(?:"\w+":(?:"[^"\\]*"|\w+),){0,8}?`;
const SKIPPED = new RegExp(`${ENVELOPE}(?:"type":"(?:${BOOKKEEPING})"|"attachment":\\{"type":"(?!queued_command))`);
const FIRST_BLOCK = new RegExp(
  String
    .raw`${ENVELOPE}"message":\{(?:"(?:id|type|model)":"[^"<]*",){0,3}"role":"(\w+)",(?:"model":"[^"<]*",)?"content":\[\{` +
    String
      .raw`(?:"tool_use_id":"([^"]+)"|"type":"(?:text|thinking)"|"type":"tool_use","id":"[^"]*","name":"(\w+)"(?:,"input":\{"command":(${SHORT_STRING}))?)`,
);

function textOf(content: Row): string {
  return typeof content === "string" ? content : (content ?? []).map((block: Row) => block.text ?? "").join("\n");
}

/**
 * Reads the notice that a background command has ended. A killed command is reported only at the next launch, without
 * an exit code.
 */
function readNotification(text: string, atMs: number, { emit, memory }: Reading): void {
  const id = text.startsWith("<task-notification>") ? /<tool-use-id>([^<]+)</.exec(text)?.[1] : undefined;
  if (id === undefined || !takeById(memory.awaited, id)) return;
  const hasEnded = /<status>(?:completed|failed)</.test(text);
  const code = hasEnded ? /^[^]*exit code (\d+)\)?<\/summary>/.exec(text)?.[1] : undefined;
  emit({ kind: "result", id, atMs, exitCode: code === undefined ? undefined : Number(code), output: "" });
}

function readCall({ id, name, input }: Row, atMs: number, { emit, memory, matters }: Reading): void {
  emit({ kind: "work", atMs, acts: !IS_READ_ONLY.test(name) });
  if (EDIT_TOOLS.has(name)) addBounded(memory.awaited, { id, path: asText(input.file_path ?? input.notebook_path) });
  if (name !== "Bash") return;
  const line = asText(input.command);
  const isBackground = input.run_in_background === true;
  emit({ kind: "command", atMs, id: asText(id), line, isBackground });
  if (isBackground || matters(line)) addBounded(memory.awaited, { id, isBackground });
  else emit({ kind: "result", id, atMs, output: "" });
}

function readResult(
  { tool_use_id: id, content, is_error }: Row,
  details: Row,
  atMs: number,
  { emit, memory }: Reading,
): void {
  const awaited = takeById(memory.awaited, id);
  const output = textOf(content);
  const code = is_error ? /^Exit code (\d+)/.exec(output)?.[1] : "0";
  // A refusal can come after a long wait, or on the next launch, so it does not lengthen the turn.
  if (code !== undefined) emit({ kind: "work", atMs });
  if (!awaited) return;
  if (
    !is_error &&
    (awaited.isBackground || details?.backgroundTaskId || /^Command .{0,80}background.{0,16}ID: /.test(output))
  ) {
    return addBounded(memory.awaited, { id, isBackground: true });
  }
  if (awaited.path !== undefined) {
    const isNew = details?.type === "create" || output.startsWith("File created");
    if (!is_error) {
      emit({ kind: "edit", atMs, path: awaited.path, change: isNew ? "added" : "modified" });
    }
    return;
  }
  const wasStopped = details?.interrupted === true || /^Command timed out|^\[Request interrupted/.test(output);
  // Claude Code reports exit code 1 of grep and similar commands as success.
  const isHidden = wasStopped || details?.returnCodeInterpretation !== undefined;
  const hasRun = code !== undefined || wasStopped;
  emit({ kind: "result", id, atMs: hasRun ? atMs : undefined, exitCode: isHidden ? undefined : Number(code), output });
}

function read(row: Row, reading: Reading): boolean {
  const { type, message, attachment } = row;
  if (type === "attachment" || type === "queue-operation") {
    const text = attachment?.type === "queued_command" ? attachment.prompt : row.content;
    if (typeof text === "string") readNotification(text, timeOf(row.timestamp), reading);
    return true;
  }
  if (type !== "user" && type !== "assistant") return IS_BOOKKEEPING.test(type);
  const atMs = timeOf(row.timestamp);
  reading.emit({ kind: "about", id: optionalName(row.sessionId), cwd: optionalName(row.cwd) });
  // Claude Code writes this row on resume, to close a turn that was killed.
  if (message.model === "<synthetic>") return true;
  const blocks: Row[] = typeof message.content === "string" ? [] : message.content;
  const results = blocks.filter((block) => block.type === "tool_result");
  if (type === "user" && results.length === 0) {
    const text = textOf(message.content);
    readNotification(text, atMs, reading);
    reading.emit({ kind: "prompt", atMs });
  } else if (type === "assistant") reading.emit({ kind: "work", atMs });
  for (const block of blocks) if (block.type === "tool_use") readCall(block, atMs, reading);
  for (const block of results) readResult(block, row.toolUseResult, atMs, reading);
  return true;
}

function listBelow(folder: string): string[] {
  return listPaths(folder).flatMap((path) =>
    path.endsWith(".jsonl") ? [path] : path.includes(".", folder.length) ? [] : listBelow(path)
  );
}

export const claudeFormat: TranscriptFormat = {
  recognises: (row) => "parentUuid" in row || row.type === "queue-operation" || typeof row.message?.role === "string",
  triage(row, { memory, matters }) {
    if (SKIPPED.test(row)) return "skip";
    const block = FIRST_BLOCK.exec(row);
    if (!block) return "read";
    const { 0: opened, 1: role, 2: resultOf, 3: tool, 4: command } = block;
    // A row usually has one block, but it may have more.
    if (row.includes(resultOf ? "tool_use_id" : '},{"type":"tool_use"', opened.length)) return "read";
    if (resultOf) return memory.awaited.some(({ id }) => id === resultOf) ? "read" : "time";
    if (role === "assistant" && (!tool || IS_READ_ONLY.test(tool))) return "time";
    return tool === "Bash" && command && !row.includes("run_in_background") && !matters(JSON.parse(command))
      ? "act"
      : "read";
  },
  read,
  subagentFiles: (transcript) => listBelow(join(dirname(transcript), basename(transcript, ".jsonl"), "subagents")),
  list(runtime, top, id) {
    const slug = top.replace(/[^a-zA-Z0-9]/g, "-").slice(0, 200);
    return listPaths(join(claudeFolder(runtime), "projects"), (name) => id !== undefined || name.startsWith(slug))
      .flatMap((folder) => listPaths(folder, (name) => name.startsWith(id ?? "") && name.endsWith(".jsonl")));
  },
};

export const claudeSessions: Sessions = createJsonlSessions(claudeFormat);
