import { MODEL_URL } from "../model.ts";
import { openaiResponse } from "../wire.ts";
import { allText, textOf } from "./content.ts";

// In place of the review that a user gives each hook once.
const TRUST_HOOKS = "--dangerously-bypass-hook-trust";

const signLines = (sign, text) => text.replace(/\n$/, "").split("\n").map((line) => sign + line).join("\n");

function toHunk({ patch, write, content, edit, old, new: replacement }) {
  if (write) return `*** Add File: ${write}\n${signLines("+", content)}`;
  if (edit) return `*** Update File: ${edit}\n@@\n${signLines("-", old)}\n${signLines("+", replacement)}`;
  return patch;
}

/** Options: `model`, `directTools` (for a model without code mode), `sandbox`, and `toml` for more settings. */
export const codex = {
  name: "codex",
  npmPackage: "@openai/codex",
  version: "0.177.4",
  hooksFile: ".codex/hooks.json",
  homeFiles: (root, { model, sandbox = "danger-full-access", toml = "" }) => ({
    ".codex/config.toml": [
      model ? `model = "${model}"` : "",
      'model_provider = "mock"',
      'approval_policy = "never"',
      `sandbox_mode = "${sandbox}"`,
      toml,
      "[model_providers.mock]",
      'name = "mock"',
      `base_url = "${MODEL_URL}/v1"`,
      'env_key = "MOCK_API_KEY"',
      'wire_api = "responses"',
      `[projects.${JSON.stringify(root)}]`,
      'trust_level = "trusted"\n',
    ].join("\n"),
  }),
  env: () => ({ MOCK_API_KEY: "dummy" }),
  headlessArgs: ({ prompt, resume }) => ["exec", "--json", TRUST_HOOKS, ...resume ? ["resume", "--last"] : [], prompt],
  tuiArgs: ({ resume }) => [...resume ? ["resume", "--last"] : [], "--disable", "daemon_auto_start", TRUST_HOOKS],
  readyScreen: "Ask Codex",
  respond: openaiResponse,
  userTexts: ({ input }) =>
    input.filter(({ role, type }) => role === "user" || type === "agent_message").map(({ content }) => textOf(content)),

  answerAside({ input, text }) {
    if (text?.format?.schema?.properties?.title) return { lane: "aside", text: '{"title":"Chat"}' };
    if (allText(input.at(-1)).includes("CONTEXT CHECKPOINT COMPACTION")) {
      return { lane: "summary", text: "Work so far: a short conversation." };
    }
  },

  toCall(step, _absolute, { directTools }) {
    const { agent, prompt, shell, read, background } = step;
    if (agent) {
      const input = { task_name: agent, message: prompt, fork_turns: "none" };
      return { name: "spawn_agent", namespace: "collaboration", input };
    }
    const hunk = toHunk(step);
    const call = hunk
      ? { name: "apply_patch", input: `*** Begin Patch\n${hunk}\n*** End Patch\n` }
      : { name: "exec_command", input: { cmd: shell ?? `cat ${read}`, ...background && { yield_time_ms: 250 } } };
    // The default models write JavaScript that calls the tools.
    return directTools
      ? call
      : { name: "exec", input: `text(await tools.${call.name}(${JSON.stringify(call.input)}));` };
  },
};
