import { join } from "node:path";
import { homeFolder, readVariable, type Runtime } from "../../base/runtime.ts";
import type { Host } from "../host.ts";
import { createProtocol, readFileTool, SESSION_START } from "../shared/protocol.ts";

export const CLAUDE_EVENTS = { start: SESSION_START, stop: "Stop", write: "PreToolUse" } as const;

export function claudeFolder(runtime: Runtime): string {
  return readVariable(runtime, "CLAUDE_CONFIG_DIR") ?? join(homeFolder(runtime), ".claude");
}

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  cap: { size: 10_000, unit: "characters" },
  sessionVariable: "CLAUDE_CODE_SESSION_ID",
  ...createProtocol({
    events: CLAUDE_EVENTS,
    readEdits: readFileTool,
    describeStart: (_source, env) => ({ projectFolder: readVariable({ env }, "CLAUDE_PROJECT_DIR") }),
    isHeadless: (env) => env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk") ?? false,
  }),
  loadInstaller: async () => (await import("./installer.ts")).claudeInstaller,
  loadSessions: async () => (await import("./transcript.ts")).claudeSessions,
};
