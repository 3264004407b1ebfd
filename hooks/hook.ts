import { SoulError } from "../lib/base/errors.ts";
import type { Runtime } from "../lib/base/runtime.ts";
import type { HookEvent, Host, Reply } from "../lib/hosts/host.ts";

export interface HookCall<E extends HookEvent = HookEvent> {
  /** Its `cwd` is the event's. */
  readonly runtime: Runtime;
  /** Absent in the plain form, which reads no payload and prints plain text. */
  readonly from?: { readonly host: Host; readonly event: E };
  /** Prints the reply. Resolves to false if the host had stopped listening. */
  readonly reply: (reply: Reply) => Promise<boolean>;
  /** Notes something that went wrong without ending the hook. */
  readonly onFault: (error: unknown) => void;
}

export type Hook<E extends HookEvent> = (call: HookCall<E>) => Promise<void>;

/** For a hook that has no plain form. */
export function requireHost<E extends HookEvent>({ from }: HookCall<E>, hook: string): { host: Host; event: E } {
  if (!from) throw new SoulError("usage", `hook ${hook} needs --host, and that host's payload on standard input`);
  return from;
}
