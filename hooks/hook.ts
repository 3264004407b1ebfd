import { SoulError } from "../lib/base/errors.ts";
import type { Runtime } from "../lib/base/runtime.ts";
import type { Host } from "../lib/hosts/host.ts";
import type { Payload } from "../lib/hosts/shared/payload.ts";

export interface HookCall {
  /** Its `cwd` is the payload's. */
  readonly runtime: Runtime;
  /** Absent in the plain form. */
  readonly from?: { readonly host: Host; readonly payload: Payload };
  /** Writes to stdout, and returns false if the host had stopped listening. */
  readonly reply: (text: string) => Promise<boolean>;
  /** Notes something that went wrong without ending the hook. */
  readonly onFault: (error: unknown) => void;
}

export type Hook = (call: HookCall) => Promise<void>;

/** For a hook that has no plain form. */
export function requireHost({ from }: HookCall, hook: string): NonNullable<HookCall["from"]> {
  if (!from) throw new SoulError("usage", `hook ${hook} needs --host, and that host's payload on standard input`);
  return from;
}
