import { type Cap, NO_CAP } from "../lib/context/cap.ts";
import type { HookName } from "../lib/hosts/host.ts";
import { contextReply } from "../lib/hosts/payload.ts";
import { stateFolderOf } from "../lib/project/root.ts";
import { deliverOnce, type Start } from "../lib/session/delivery.ts";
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
  if (!from) {
    const rendered = await render();
    return !rendered?.text || await reply(rendered.text) ? rendered : null;
  }
  const { host, payload } = from;
  const source = host.startSource(payload);
  if (!source) return null;
  const start: Start = {
    session: { stateFolder: stateFolderOf(root), host: host.name, sessionId: payload.session_id },
    hook,
    source,
    transcript: payload.transcript_path ?? "",
    prompt: payload.prompt ?? "",
    earlierCopyIsDropped: host.dropsContextOn.includes(source),
    replyIsDiscarded: host.discardsReplyOn.includes(source),
    history: source === "prompt" ? await host.loadHistory?.() : undefined,
    nowMs: runtime.nowMs(),
    onFault,
  };
  return deliverOnce(start, render, (text) => reply(contextReply(payload, text)));
}
