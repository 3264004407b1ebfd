import * as v from "valibot";
import { SoulError } from "../../base/errors.ts";
import { escapeInJson } from "../../base/json.ts";
import type { StartSource } from "../../context/delivery.ts";

// The three hosts agree on these names.
const payloadSchema = v.object({
  session_id: v.pipe(v.string(), v.nonEmpty()),
  hook_event_name: v.nullish(v.string()),
  cwd: v.nullish(v.string()),
  transcript_path: v.nullish(v.string()),
  source: v.nullish(v.string()),
  prompt: v.nullish(v.string()),
  tool_name: v.nullish(v.string()),
  tool_input: v.optional(v.unknown()),
  stop_hook_active: v.nullish(v.boolean()),
  background_tasks: v.nullish(v.array(v.unknown())),
});

export type Payload = v.InferOutput<typeof payloadSchema>;

export function parsePayload(json: unknown): Payload {
  const result = v.safeParse(payloadSchema, json);
  if (result.success) return result.output;
  throw new SoulError("input", `the payload has no usable ${v.getDotPath(result.issues[0])}, so it is not this host's`);
}

/** A source that is new to us counts as a start: a spare copy costs less than a missing one. */
export function sessionStartSource({ hook_event_name, source }: Payload): StartSource | undefined {
  if ((hook_event_name ?? "SessionStart") !== "SessionStart") return undefined;
  return (["resume", "fork", "clear", "compact"] as const).find((known) => known === source) ?? "startup";
}

/** In ASCII: Gemini decodes each chunk of a pipe by itself, which breaks a character that spans two. */
function formatReply(reply: unknown): string {
  return escapeInJson(JSON.stringify(reply), /[^\0-\x7e]/g);
}

/** The host shows `warning` to the person. No other key may be added: Codex drops a reply that has an unknown one. */
export function contextReply({ hook_event_name }: Payload, text: string, warning?: string): string {
  return formatReply({
    systemMessage: warning,
    hookSpecificOutput: { hookEventName: hook_event_name ?? "SessionStart", additionalContext: text },
  });
}

/** Denies a tool call, or makes the agent go on: the one form that all three hosts obey. */
export function blockReply(reason: string): string {
  return formatReply({ decision: "block", reason });
}
