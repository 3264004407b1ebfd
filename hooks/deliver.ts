import { type Cap, NO_CAP } from "../lib/context/cap.ts";
import type { HookName } from "../lib/hosts/host.ts";
import { contextReply } from "../lib/hosts/payload.ts";
import type { Project } from "../lib/project/project.ts";
import { deliverOnce } from "../lib/session/delivery.ts";
import type { HookCall } from "./hook.ts";

/** Renders context and prints it, unless the model has it already. Returns what was delivered, which may be no text. */
export async function deliverContext<T extends { readonly text: string }>(
  { runtime, from, reply, onFault }: HookCall,
  { stateFolder }: Project,
  hook: HookName,
  render: (cap: Cap) => Promise<T | undefined>,
): Promise<T | undefined> {
  const source = from?.host.startSource(from.payload);
  if (from && !source) return undefined;
  const rendered = from && source
    ? await deliverOnce({
      session: { stateFolder, host: from.host.name, sessionId: from.payload.session_id },
      hook,
      source,
      transcript: from.payload.transcript_path ?? "",
      prompt: from.payload.prompt ?? "",
      earlierCopyIsDropped: from.host.dropsContextOn.includes(source),
      replyIsDiscarded: from.host.discardsReplyOn.includes(source),
      history: source === "prompt" ? await from.host.loadHistory?.() : undefined,
      nowMs: runtime.nowMs(),
      onFault,
    }, () => render(from.host.cap))
    : await render(NO_CAP);
  if (!rendered?.text) return rendered;
  return await reply(from ? contextReply(from.payload, rendered.text) : rendered.text) ? rendered : undefined;
}
