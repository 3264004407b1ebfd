import { join } from "node:path";
import { homeFolder, readVariable } from "../../base/runtime.ts";
import type { Host } from "../host.ts";
import { readPatch } from "../shared/edits.ts";
import { sessionStartSource } from "../shared/payload.ts";

const REVIEW = "approve the hooks when it asks you to review them. Until then it skips them silently, in exec too.";

export const codex: Host = {
  name: "codex",
  title: "Codex",
  projectFolder: ".codex",
  userFolder: (runtime) => readVariable(runtime, "CODEX_HOME") ?? join(homeFolder(runtime), ".codex"),
  hooksFile: "hooks.json",
  otherHooksFiles: ["config.toml"],
  registrations: {
    "identity": { event: "SessionStart" },
    "session-start": { event: "SessionStart" },
    "stop": { event: "Stop" },
    "pre-write": { event: "PreToolUse", matcher: "apply_patch" },
  },
  powerShellKey: "commandWindows",
  timeoutUnitMs: 1000,
  trustStep: { project: `Start codex here, trust the folder, and ${REVIEW}`, user: `Start codex and ${REVIEW}` },
  // It allows 2,500 tokens and counts four bytes as one.
  cap: { size: 10_000, unit: "bytes" },
  startSource: sessionStartSource,
  sessionVariable: "CODEX_SESSION_ID",
  loadTranscripts: async () => (await import("./transcript.ts")).codexTranscripts,
  readEdits: readPatch,
  dropsContextOn: [],
  discardsReplyOn: [],
};
