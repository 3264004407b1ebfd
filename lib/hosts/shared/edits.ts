// The write and edit tools of Claude Code and Gemini CLI, as neutral edits.
import type { FileEdit } from "../../store/gate/host_edits.ts";
import type { Payload } from "./protocol.ts";

const text = (value: unknown): string => typeof value === "string" ? value : "";

export function readFileTool({ tool_input }: Payload): FileEdit[] {
  const input = Object(tool_input);
  if (typeof input.file_path !== "string") return [];
  const edits = Array.isArray(input.edits) ? input.edits.map(Object) : "new_string" in input ? [input] : [];
  const replacements = edits.map((edit: Record<string, unknown>) => (
    { old: text(edit.old_string), text: text(edit.new_string), all: Boolean(edit.replace_all ?? edit.allow_multiple) }
  ));
  const content = typeof input.content === "string" ? input.content : undefined;
  return content === undefined && edits.length === 0 ? [] : [{ path: input.file_path, content, replacements }];
}
