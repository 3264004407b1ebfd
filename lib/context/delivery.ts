// Keeps exactly one copy of a hook's context in front of the model.
import { statSync } from "node:fs";
import { sha256 } from "../base/hash.ts";
import { appendRecord, lastRecord, type SessionKey, type SessionRecord } from "../state/sessions.ts";

/** `prompt` is any prompt, on a host that says nothing when it drops context. */
export type StartSource = "startup" | "resume" | "fork" | "clear" | "compact" | "prompt";

/** What a host's transcript tells of the conversation that the model now sees. */
export interface History {
  /** Whether it was resumed, compressed or rewound after the first `since` bytes. */
  wasRebuilt(transcript: string, since: number): boolean;
  holds(transcript: string, prompt: string, context: string): boolean;
}

/** A hook's text, in parts that change apart from each other, so that only a changed one is sent again. */
export interface Context {
  readonly parts: readonly { readonly text: string; readonly digest: string }[];
  /** For the person, whenever the first part is sent. */
  readonly warning?: string;
}

export function toParts(texts: readonly string[]): Promise<Context["parts"]> {
  return Promise.all(texts.map(async (text) => ({ text, digest: await sha256(text) })));
}

export interface Start {
  readonly session: SessionKey;
  readonly hook: string;
  readonly source: StartSource;
  readonly transcript: string;
  readonly prompt: string;
  readonly earlierCopyIsDropped: boolean;
  readonly replyIsDiscarded: boolean;
  readonly history?: History;
  readonly nowMs: number;
  /** Hears of a record that could not be read or kept. The context is delivered regardless. */
  readonly onFault: (error: unknown) => void;
}

interface Delivery extends SessionRecord {
  readonly source: StartSource;
  readonly size: number;
  /** Of each part that the model holds after this event; absent if that is unknown. */
  readonly digests?: readonly string[];
}

// How far a transcript may grow before a prompt notes that it has been read.
const CHECKPOINT_BYTES = 64 * 1024;

function attempt<T>({ onFault }: Start, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    onFault(error);
  }
}

/**
 * Offers `send` the parts that the model lacks, by their places, unless a doubled hook is delivering them. `render`
 * returns null when there is nothing to say or to log, and `send` false if the host had stopped listening.
 */
export async function deliverOnce<T extends Context>(
  start: Start,
  render: () => Promise<T | null>,
  send: (context: T, lacking: readonly boolean[]) => Promise<boolean>,
): Promise<void> {
  const { session, hook, source, transcript, history, nowMs } = start;
  const size = transcript === "" ? 0 : attempt(start, () => statSync(transcript, { throwIfNoEntry: false }))?.size ?? 0;
  const last = attempt(start, () => lastRecord<Delivery>(session, hook));
  const record = (digests?: readonly string[]): Delivery | undefined =>
    attempt(start, () => appendRecord<Delivery>(session, { hook, transcript, source, size, digests }, nowMs));

  // Between prompts an edited document is not sent again: that would leave the model a copy for every edit.
  const isSameConversation = source === "prompt" && last?.digests !== undefined && last.transcript === transcript;
  if (isSameConversation && !attempt(start, () => history?.wasRebuilt(transcript, last.size))) {
    if (size - last.size > CHECKPOINT_BYTES) record(last.digests);
    return;
  }

  const context = await render();
  if (!context) return void (last && record([]));
  const keepsEarlierCopy = (source === "resume" || source === "fork") && !start.earlierCopyIsDropped;
  const lacking = context.parts.map(({ text, digest }, index) => {
    if (source === "prompt" && text !== "") {
      return !attempt(start, () => history?.holds(transcript, start.prompt, text));
    }
    return !((source === "prompt" || keepsEarlierCopy) && last?.digests?.[index] === digest);
  });
  const held = start.replyIsDiscarded ? undefined : context.parts.map(({ digest }) => digest);
  const before = record(held);
  const isDoubled = before?.source === source && before.size === size && String(before.digests) === String(held);
  if (!isDoubled && !await send(context, lacking)) record(undefined);
}
