import { MODEL_URL } from "../model.ts";
import { anthropicResponse } from "../wire.ts";
import { textOf } from "./content.ts";

const PERMISSIONS = ["--permission-mode", "acceptEdits", "--allowedTools", "Bash,Read,Write,Edit,Agent"];
const ASKING = ["--permission-mode", "default"];

const userTexts = ({ messages }) =>
  messages.filter(({ role }) => role === "user").map(({ content }) => textOf(content));

/** Options: `asksPermission`, so that a headless run may use only what the settings allow. */
export const claude = {
  name: "claude",
  npmPackage: "@anthropic-ai/claude-code",
  version: "2.1.358",
  hooksFile: ".claude/settings.json",
  // The answers to the questions that its TUI asks on a first start.
  homeFiles: (root) => ({
    ".claude.json": JSON.stringify({
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: ["dummy"], rejected: [] },
      projects: { [root]: { hasTrustDialogAccepted: true } },
    }),
  }),
  env: (scratch) => ({
    ANTHROPIC_BASE_URL: MODEL_URL,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_TMPDIR: scratch,
    XDG_RUNTIME_DIR: scratch,
  }),
  headlessArgs: (
    { prompt, resume, options },
  ) => [
    "-p",
    prompt,
    ...resume ? ["--continue"] : [],
    "--output-format",
    "json",
    ...options.asksPermission ? ASKING : PERMISSIONS,
  ],
  tuiArgs: ({ resume }) => [...resume ? ["--continue"] : [], ...PERMISSIONS],
  readyScreen: "accept edits on",
  respond: anthropicResponse,
  userTexts,

  answerAside(body) {
    if (/create a detailed summary of/i.test(userTexts(body).at(-1))) {
      return { lane: "summary", text: "<summary>Work so far: a short conversation.</summary>" };
    }
    if (!body.tools?.length) return { lane: "aside", text: "ok" };
  },

  toCall({ read, write, content, edit, old, new: replacement, shell, background = false, agent, prompt }, absolute) {
    if (read) return { name: "Read", input: { file_path: absolute(read) } };
    if (write) return { name: "Write", input: { file_path: absolute(write), content } };
    if (edit) return { name: "Edit", input: { file_path: absolute(edit), old_string: old, new_string: replacement } };
    if (shell) {
      const input = { command: shell, description: "Run command", ...background && { run_in_background: true } };
      return { name: "Bash", input };
    }
    if (!agent) throw new Error("Claude Code has no patch tool: limit the step with `only`");
    const input = { description: "Delegate", subagent_type: "general-purpose", prompt, run_in_background: background };
    return { name: "Agent", input };
  },
};
