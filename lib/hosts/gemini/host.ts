import { join } from "node:path";
import { NO_CAP } from "../../base/cap.ts";
import { homeFolder, readVariable, type Runtime } from "../../base/runtime.ts";
import type { Host } from "../host.ts";
import { createProtocol } from "../shared/protocol.ts";
import { readGeminiEdits } from "./edits.ts";

// Context is sent from the prompt hook, where it stays with its prompt. Gemini loses context from SessionStart after
// /clear and compression, and on a headless resume it drops the user's first prompt too.
export const GEMINI_EVENTS = { start: "BeforeAgent", stop: "AfterAgent", write: "BeforeTool" } as const;

export function geminiFolder(runtime: Runtime): string {
  return join(readVariable(runtime, "GEMINI_CLI_HOME") ?? homeFolder(runtime), ".gemini");
}

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  cap: NO_CAP,
  shellVariable: "GEMINI_CLI",
  ...createProtocol({
    events: GEMINI_EVENTS,
    readEdits: readGeminiEdits,
    describeStart: (source) => ({
      earlierCopyIsDropped: source === "resume",
      replyIsDiscarded: source === "clear",
      loadConversation: async () => (await import("./history.ts")).geminiConversation,
    }),
  }),
  loadInstaller: async () => (await import("./installer.ts")).geminiInstaller,
  loadSessions: async () => (await import("./transcript.ts")).geminiSessions,
};
