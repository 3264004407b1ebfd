// Limits on `store.include`. The setting comes from an untrusted repository, and the model both reads and writes the
// store, so the store must not include git's files, a host's settings or any file that is read as instructions.
import { STATE_FOLDER } from "./root.ts";

const HOST_FOLDER =
  /^\.(?:agents|claude|clinerules|codex|copilot|cursor|gemini|github|kiro|opencode|pi|qwen|roo|vscode|windsurf)$/i;
const INSTRUCTION_FILE = /^(?:(?:agents?|claude|gemini|qwen|skill)(?:\.local|\.override)?|.*[.-]instructions)\.md$/i;

/**
 * Says why a path, relative to the root, cannot be part of the store. Returns undefined if it can. `reserved` holds the
 * paths of the profile, identity and guardrails.
 */
export function describeExclusion(path: string, reserved: readonly string[]): string | undefined {
  const parts = path.split("/");
  if (path === ".") return "the project's root";
  if (parts.some((part) => part.toLowerCase() === ".git")) return "git's own folder";
  if (parts[0].toLowerCase() === STATE_FOLDER) return "soul's state";
  if (parts.some((part) => HOST_FOLDER.test(part))) return "a host's folder";
  if (INSTRUCTION_FILE.test(parts.at(-1)!)) return "a host's instruction file";
  if (reserved.some((file) => file.toLowerCase() === path.toLowerCase())) return "the profile, identity or guardrails";
}
