import { join } from "node:path";
import { NO_CAP } from "../../base/cap.ts";
import { homeFolder, readVariable } from "../../base/runtime.ts";
import type { Host } from "../host.ts";
import { sessionStartSource } from "../shared/payload.ts";
import { readGeminiEdits } from "./edits.ts";

// What SessionStart adds is lost after /clear and compression, and on a headless resume it takes the user's first
// prompt with it. What the prompt hook adds stays with its prompt.
const PROMPT_EVENT = "BeforeAgent";

export const gemini: Host = {
  name: "gemini",
  title: "Gemini CLI",
  projectFolder: ".gemini",
  userFolder: (runtime) => join(readVariable(runtime, "GEMINI_CLI_HOME") ?? homeFolder(runtime), ".gemini"),
  hooksFile: "settings.json",
  otherHooksFiles: [],
  registrations: {
    "identity": { event: PROMPT_EVENT },
    "session-start": { event: PROMPT_EVENT },
    "stop": { event: "AfterAgent" },
    "pre-write": { event: "BeforeTool", matcher: "write_file|replace" },
  },
  powerShellKey: "command",
  timeoutUnitMs: 1,
  trustStep: {
    project: "Start gemini in this folder and trust it; headless, set GEMINI_CLI_TRUST_WORKSPACE=true. Started in a " +
      "subfolder, it skips these hooks.",
    user: "Trust each folder when gemini asks.",
  },
  cap: NO_CAP,
  startSource: (payload) => payload.hook_event_name === PROMPT_EVENT ? "prompt" : sessionStartSource(payload),
  shellVariable: "GEMINI_CLI",
  loadTranscripts: async () => (await import("./transcript.ts")).geminiTranscripts,
  readEdits: readGeminiEdits,
  dropsContextOn: ["resume"],
  discardsReplyOn: ["clear"],
  loadHistory: async () => (await import("./history.ts")).geminiHistory,
};
