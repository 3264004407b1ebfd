import { join } from "node:path";
import { homeFolder, readVariable } from "../../base/runtime.ts";
import type { Host } from "../host.ts";
import { readFileTool } from "../shared/edits.ts";
import { sessionStartSource } from "../shared/payload.ts";

export const claude: Host = {
  name: "claude",
  title: "Claude Code",
  projectFolder: ".claude",
  userFolder: (runtime) => readVariable(runtime, "CLAUDE_CONFIG_DIR") ?? join(homeFolder(runtime), ".claude"),
  hooksFile: "settings.json",
  otherHooksFiles: ["settings.local.json"],
  registrations: {
    "identity": { event: "SessionStart" },
    "session-start": { event: "SessionStart" },
    "stop": { event: "Stop" },
    "pre-write": { event: "PreToolUse", matcher: "Write|Edit|MultiEdit" },
  },
  projectVariable: "CLAUDE_PROJECT_DIR",
  timeoutUnitMs: 1000,
  trustStep: {
    project: "Start claude in this folder and trust it if asked. Started in a subfolder, it skips these hooks.",
    user: "None: new sessions run the hooks.",
  },
  cap: { size: 10_000, unit: "characters" },
  startSource: sessionStartSource,
  sessionVariable: "CLAUDE_CODE_SESSION_ID",
  isHeadless: ({ env }) => env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk") ?? false,
  loadTranscripts: async () => (await import("./transcript.ts")).claudeTranscripts,
  readEdits: readFileTool,
  dropsContextOn: [],
  discardsReplyOn: [],
};
