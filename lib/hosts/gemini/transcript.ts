// Gemini CLI: a `gemini` row is written again each time one of its tool calls moves on. `$patch` rows, which record
// compression, are passed over: what they remove from the conversation still happened.
import { dirname, join } from "node:path";
import { ignoreInputErrors } from "../../base/errors.ts";
import { listPaths, readBytes } from "../../base/files.ts";
import { addBounded } from "../../facts/events.ts";
import { ranIn, type Sessions } from "../../facts/sessions.ts";
import { createJsonlSessions } from "../shared/jsonl.ts";
import { asText, optionalName, type Reading, type Row, timeOf, type TranscriptFormat } from "../shared/rows.ts";
import { geminiFolder } from "./host.ts";
import { readShellResult } from "./shell_result.ts";
import { READ_ONLY_TOOL, triage } from "./triage.ts";

const ENDED = /^(?:success|error|cancelled)$/;
const MAX_PATH_BYTES = 4096;

/**
 * A shell call's status is "success" even if the command failed. The exit code is in the text, which omits a code of 0.
 */
function readShellCall({ id, args, status, result }: Row, startMs: number, atMs: number, { emit }: Reading): void {
  const { output = "", error } = result?.[0]?.functionResponse?.response ?? {};
  const text = asText(output || (error ?? ""));
  const { output: shown, isLabelled, exitCode: code, wasSignalled } = readShellResult(text);
  const hasEnded = !args.is_background && isLabelled && !wasSignalled;
  if (status !== "success" && code === undefined && !text.includes("before it was cancelled")) return;
  const exitCode = code ?? (hasEnded && status === "success" ? 0 : undefined);
  emit({ kind: "command", id, line: asText(args.command), atMs: startMs });
  emit({ kind: "result", id, atMs, exitCode, output: shown });
}

function readCall(call: Row, startMs: number, reading: Reading): void {
  const { emit, memory } = reading;
  const atMs = call.timestamp === undefined ? startMs : timeOf(call.timestamp);
  emit({ kind: "work", atMs: call.status === "success" ? atMs : startMs, acts: !READ_ONLY_TOOL.test(call.name) });
  if (!ENDED.test(call.status) || memory.recent.includes(asText(call.id))) return;
  addBounded(memory.recent, call.id);
  if (call.name === "run_shell_command") readShellCall(call, startMs, atMs, reading);
  if ((call.name === "write_file" || call.name === "replace") && call.status === "success") {
    const { filePath = call.args.file_path, isNewFile } = Object(call.resultDisplay);
    emit({ kind: "edit", atMs, path: asText(filePath), change: isNewFile ? "added" : "modified" });
  }
}

function read(row: Row, reading: Reading): boolean {
  const { type, content } = row;
  if (row.projectHash !== undefined) {
    reading.emit({ kind: "about", id: optionalName(row.sessionId), isSubagent: row.kind === "subagent" });
    reading.emit({ kind: "work", atMs: timeOf(row.startTime) });
  } else if (type === "user" || type === "gemini") {
    const atMs = timeOf(row.timestamp);
    const isPrompt = type === "user" && !(Array.isArray(content) && content.some((part) => part.functionResponse));
    reading.emit({ kind: isPrompt ? "prompt" : "work", atMs });
    for (const call of row.toolCalls ?? []) readCall(call, atMs, reading);
  } else return /^(?:info|error|warning)$/.test(type) || Object.keys(row)[0]?.[0] === "$";
  return true;
}

export const geminiFormat: TranscriptFormat = {
  recognises: (row) => row.projectHash !== undefined || row.type === "gemini" || row.$set !== undefined,
  triage,
  read,
  subagentFiles: (transcript, sessionId) =>
    /^[\w-]+$/.test(sessionId)
      ? listPaths(join(dirname(transcript), sessionId), (name) => name.endsWith(".jsonl"))
      : [],
  list(runtime, top, id) {
    // A transcript does not name the session's folder, so read the file that Gemini keeps beside its chats.
    const isOurs = (project: string): boolean => {
      const folder = ignoreInputErrors(() => readBytes(join(project, ".project_root"), MAX_PATH_BYTES))?.toString()
        .trim();
      return folder !== undefined && ranIn(top, folder);
    };
    return listPaths(join(geminiFolder(runtime), "tmp")).filter((project) => id !== undefined || isOurs(project))
      .flatMap((project) =>
        listPaths(join(project, "chats"), (name) => name.includes(id?.slice(0, 8) ?? "") && name.endsWith(".jsonl"))
      );
  },
};

export const geminiSessions: Sessions = createJsonlSessions(geminiFormat);
