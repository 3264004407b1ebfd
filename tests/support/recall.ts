import { payload } from "./session_start.ts";

/** The payload after the agent has read `file`, by the host's own means. */
export function readPayload(box, host, file, more = {}) {
  if (host === "codex") return shellPayload(box, host, `sed -n '1,80p' ${file}`, "text", 0, more);
  const [name, file_path] = host === "claude" ? ["PostToolUse.Read", box.path(file)] : ["AfterTool.read_file", file];
  return payload(box, host, name, { tool_input: { file_path }, ...more });
}

export function shellPayload(box, host, command, output, code, more = {}) {
  const fields = { tool_input: { command }, ...more };
  if (host === "codex") return payload(box, host, "PostToolUse.Bash", { ...fields, tool_response: output });
  if (host === "claude" && code !== 0) {
    return payload(box, host, "PostToolUseFailure.Bash", { ...fields, error: `Exit code ${code}\n${output}` });
  }
  if (host === "claude") {
    return payload(box, host, "PostToolUse.Bash", { ...fields, tool_response: { stdout: output } });
  }
  const llmContent = `Output: ${output}${code === 0 ? "" : `\nExit Code: ${code}`}\nProcess Group PGID: 7`;
  return payload(box, host, "AfterTool.run_shell_command", { ...fields, tool_response: { llmContent } });
}

/** What the model is told, or the empty string. */
export async function recall(box, host, stdin) {
  const { code, stdout, stderr } = await box.run(["hook", "recall", "--host", host], { stdin });
  if (code !== 0 || stderr !== "") throw new Error(stderr);
  return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
}

/** The names of the documents in it, without their folder and ending. */
export const namesIn = (text) => text.match(/(?<=\(\S*\/)[\w-]+(?=\.md[,)])/g) ?? [];
