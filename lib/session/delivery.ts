// Keeps exactly one copy of a hook's context in front of the model.
import { statSync } from "node:fs";
import { sha256 } from "../project/hash.ts";
import { appendRecord, lastRecord, type SessionKey, type SessionRecord } from "../state/sessions.ts";

/** `prompt` is any prompt, on a host that says nothing when it drops context. */
export type StartSource = "startup" | "resume" | "fork" | "clear" | "compact" | "prompt";

/** What a host's transcript tells of the conversation that the model now sees. */
export interface History {
  /** Whether it was resumed, compressed or rewound after the first `since` bytes. */
  wasRebuilt(transcript: string, since: number): boolean;
  holds(transcript: string, prompt: string, context: string): boolean;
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
  /** Of what the model holds after this event; absent if that is unknown. */
  readonly digest?: string;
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
 * Sends and returns what `render` gives if the model needs it now, and null if it has it already or a doubled hook is
 * delivering it. `render` returns null when there is nothing to say or to log.
 */
export async function deliverOnce<T extends { readonly text: string }>(
  start: Start,
  render: () => Promise<T | null>,
  send: (text: string) => Promise<boolean>,
): Promise<T | null> {
  const { session, hook, source, transcript, history, nowMs } = start;
  const size = transcript === "" ? 0 : attempt(start, () => statSync(transcript, { throwIfNoEntry: false }))?.size ?? 0;
  const last = attempt(start, () => lastRecord<Delivery>(session, hook));
  const record = (digest?: string): Delivery | undefined =>
    attempt(start, () => appendRecord<Delivery>(session, { hook, transcript, source, size, digest }, nowMs));

  // Between prompts an edited document is not sent again: that would leave the model a copy for every edit.
  const isSameConversation = source === "prompt" && last?.digest !== undefined && last.transcript === transcript;
  if (isSameConversation && !history?.wasRebuilt(transcript, last.size)) {
    if (size - last.size > CHECKPOINT_BYTES) record(last.digest);
    return null;
  }

  const rendered = await render();
  if (!rendered && !last) return null;
  const text = rendered?.text ?? "";
  const digest = await sha256(text);
  const isHeld = source === "prompt"
    ? (text === "" ? last?.digest === digest : history?.holds(transcript, start.prompt, text))
    : (source === "resume" || source === "fork") && !start.earlierCopyIsDropped && last?.digest === digest;
  const held = start.replyIsDiscarded ? undefined : digest;
  const before = record(held);
  const isDoubled = before?.source === source && before.size === size && before.digest === held;
  if (isHeld || isDoubled) return null;
  if (text === "" || await send(text)) return rendered;
  record(undefined);
  return null;
}
