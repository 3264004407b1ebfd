// Gemini CLI's write and edit tools, with the path as Gemini itself resolves it.
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { FileEdit } from "../../store/gate/host_edits.ts";
import { type Payload, readFileTool } from "../shared/protocol.ts";

/** Models copy the `@` of a prompt's file mention. Gemini drops it, unless a file or folder really has that name. */
function dropMention(path: string, cwd: string): string {
  if (path[0] !== "@" || existsSync(resolve(cwd, path))) return path;
  const [first] = path.split(/[\\/]/);
  return first !== "@" && existsSync(resolve(cwd, first)) ? path : path.replace(/^@[\\/]*/, "");
}

/** Gemini decodes a path each time that it resolves it, which it does more than once. */
function decodeEscapes(path: string): string {
  try {
    const decoded = decodeURIComponent(path);
    return decoded === path ? path : decodeEscapes(decoded);
  } catch {
    // Gemini, too, takes a malformed escape as it stands.
    return path;
  }
}

export function readGeminiEdits(payload: Payload): FileEdit[] {
  const cwd = payload.cwd ?? ".";
  return readFileTool(payload).map((edit) => {
    const written = dropMention(edit.path.replaceAll("\0", ""), cwd);
    const path = decodeEscapes(written);
    const searches = edit.replacements.some(({ old }) => old !== "") && !isAbsolute(path) &&
      !existsSync(resolve(cwd, path));
    return { ...edit, path, pathEnding: searches ? written.replaceAll("\\", "/") : undefined };
  });
}
