import { join } from "node:path";
import { homeFolder, readVariable, type Runtime } from "../../base/runtime.ts";
import type { Host } from "../host.ts";
import { createProtocol, SESSION_START } from "../shared/protocol.ts";
import { readPatch } from "./patch.ts";

export const CODEX_EVENTS = { start: SESSION_START, stop: "Stop", write: "PreToolUse" } as const;

export function codexFolder(runtime: Runtime): string {
  return readVariable(runtime, "CODEX_HOME") ?? join(homeFolder(runtime), ".codex");
}

export const codex: Host = {
  name: "codex",
  title: "Codex",
  // Codex allows 2,500 tokens, and counts four bytes as one token.
  cap: { size: 10_000, unit: "bytes" },
  sessionVariable: "CODEX_SESSION_ID",
  ...createProtocol({ events: CODEX_EVENTS, readEdits: readPatch }),
  loadInstaller: async () => (await import("./installer.ts")).codexInstaller,
  loadSessions: async () => (await import("./transcript.ts")).codexSessions,
};
