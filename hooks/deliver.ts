import { type Cap, NO_CAP } from "../lib/context/cap.ts";
import type { HookName } from "../lib/hosts/host.ts";
import { contextReply } from "../lib/hosts/payload.ts";
import { stateFolderOf } from "../lib/project/root.ts";
import { deliverOnce } from "../lib/session/delivery.ts";
import { cached, type Computed } from "../lib/state/cache.ts";
import type { HookCall } from "./hook.ts";

/** Prints context, unless the model has it already. Returns what was delivered, which may have no text. */
export async function deliverContext<T extends { readonly text: string }>(
  { runtime, from, reply, onFault }: HookCall,
  root: string,
  hook: HookName,
  prepare: (cap: Cap) => Promise<Computed<T | null>>,
): Promise<T | null> {
  const render = (): Promise<T | null> =>
    cached(root, runtime, `${hook}-${from?.host.name ?? "plain"}`, () => prepare(from?.host.cap ?? NO_CAP));
  const source = from?.host.startSource(from.payload);
  if (from && !source) return null;
  const rendered = from && source
    ? await deliverOnce({
      session: { stateFolder: stateFolderOf(root), host: from.host.name, sessionId: from.payload.session_id },
      hook,
      source,
      transcript: from.payload.transcript_path ?? "",
      prompt: from.payload.prompt ?? "",
      earlierCopyIsDropped: from.host.dropsContextOn.includes(source),
      replyIsDiscarded: from.host.discardsReplyOn.includes(source),
      history: source === "prompt" ? await from.host.loadHistory?.() : undefined,
      nowMs: runtime.nowMs(),
      onFault,
    }, render)
    : await render();
  if (!rendered?.text) return rendered;
  return await reply(from ? contextReply(from.payload, rendered.text) : rendered.text) ? rendered : null;
}
