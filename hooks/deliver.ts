import { type Cap, NO_CAP } from "../lib/base/cap.ts";
import { type Context, deliverOnce, type Start } from "../lib/context/delivery.ts";
import type { HookName } from "../lib/hosts/host.ts";
import { contextReply } from "../lib/hosts/shared/payload.ts";
import { stateFolderOf } from "../lib/project/root.ts";
import { cached, type Computed } from "../lib/state/cache.ts";
import type { HookCall } from "./hook.ts";

export interface Delivering<T extends Context> {
  readonly hook: HookName;
  prepare(cap: Cap): Promise<Computed<T | null>>;
  /** A line about this moment, to follow the last part whenever that is sent. */
  postscript?(): string | undefined;
  /** Called once the first part has been sent, or withheld on purpose. */
  onFirstPart?(context: T): Promise<void>;
}

/** Prints the context that the model does not have already. */
export async function deliverContext<T extends Context>(
  call: HookCall,
  root: string,
  delivering: Delivering<T>,
): Promise<void> {
  const { runtime, from, reply, onFault } = call;
  const { hook } = delivering;
  const render = (): Promise<T | null> =>
    cached(root, runtime, `${hook}-${from?.host.name ?? "plain"}`, () => delivering.prepare(from?.host.cap ?? NO_CAP));
  const send = async (context: T, lacking: readonly boolean[]): Promise<boolean> => {
    const texts = context.parts.map(({ text }, index) => lacking[index] ? text : "");
    const postscript = texts.at(-1) && delivering.postscript?.();
    const text = texts.filter(Boolean).join("\n\n") + (postscript ? `\n${postscript}` : "");
    const warning = lacking[0] ? context.warning : undefined;
    if (text !== "" && !await reply(from ? contextReply(from.payload, text, warning) : text)) return false;
    if (lacking[0]) await delivering.onFirstPart?.(context);
    return true;
  };
  if (!from) {
    const context = await render();
    return void (context && await send(context, context.parts.map(() => true)));
  }
  const { host, payload } = from;
  const source = host.startSource(payload);
  if (!source) return;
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
  await deliverOnce(start, render, send);
}
