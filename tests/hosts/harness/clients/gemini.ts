import { MODEL_URL } from "../model.ts";
import { googleResponse } from "../wire.ts";
import { allText, textOf } from "./content.ts";

const sharedArgs = (
  resume,
) => [...resume ? ["--resume", "latest"] : [], "-m", "gemini-2.5-pro", "--approval-mode", "yolo"];

/** Options: `settings`, which are added to the user's. */
export const gemini = {
  name: "gemini",
  npmPackage: "@google/gemini-cli",
  version: "0.72.0",
  hooksFile: ".gemini/settings.json",
  homeFiles: (root, { settings }) => ({
    ".gemini/settings.json": JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      ...settings,
    }),
    ".gemini/trustedFolders.json": JSON.stringify({ [root]: "TRUST_FOLDER" }),
  }),
  env: () => ({ GOOGLE_GEMINI_BASE_URL: MODEL_URL, GEMINI_API_KEY: "dummy" }),
  headlessArgs: ({ prompt, resume }) => ["-p", prompt, ...sharedArgs(resume), "-o", "json"],
  tuiArgs: ({ resume }) => sharedArgs(resume),
  readyScreen: "Type your message",
  respond: googleResponse,
  userTexts: ({ contents }) => contents.filter(({ role }) => role === "user").map(({ parts }) => textOf(parts)),

  answerAside({ tools, systemInstruction, generationConfig }) {
    if (!tools?.length && allText(systemInstruction).includes("state_snapshot")) {
      return { lane: "summary", text: "<state_snapshot>A short conversation.</state_snapshot>" };
    }
    if (generationConfig?.responseMimeType === "application/json") return { lane: "aside", text: "{}" };
    if (!tools?.length) return { lane: "aside", text: "ok" };
  },

  toCall({ read, write, content, edit, old, new: replacement, relative, shell, background, agent, prompt }, absolute) {
    const place = (file) => relative ? file : absolute(file);
    if (read) return { name: "read_file", input: { file_path: read } };
    if (write) return { name: "write_file", input: { file_path: place(write), content } };
    if (edit) {
      const input = { file_path: place(edit), instruction: "Apply the edit", old_string: old, new_string: replacement };
      return { name: "replace", input };
    }
    if (shell) {
      const input = { command: shell, description: "Run command", ...background && { is_background: true } };
      return { name: "run_shell_command", input };
    }
    if (!agent) throw new Error("Gemini CLI has no patch tool: limit the step with `only`");
    return { name: "invoke_agent", input: { agent_name: "generalist", prompt } };
  },
};
