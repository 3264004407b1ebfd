import { describeError, SoulError } from "../lib/base/errors.ts";
import { parseFlags, runtimeFor } from "../lib/base/flags.ts";
import { printable } from "../lib/base/printable.ts";
import { print } from "../lib/base/stdio.ts";
import { suggest } from "../lib/base/suggest.ts";
import { HOOK_NAMES, type HookName } from "../lib/hosts/host.ts";
import { findHost } from "../lib/hosts/registry.ts";
import { parsePayload } from "../lib/hosts/shared/payload.ts";
import type { Hook, HookCall } from "./hook.ts";
import { readPayload } from "./read_payload.ts";

const HOOKS: Readonly<Record<HookName, () => Promise<Hook>>> = {
  "identity": async () => (await import("./identity.ts")).identity,
  "session-start": async () => (await import("./session_start.ts")).sessionStart,
  "stop": async () => (await import("./stop.ts")).stop,
  "pre-write": async () => (await import("./pre_write.ts")).preWrite,
};

async function dispatch(args: readonly string[], onFault: HookCall["onFault"]): Promise<void> {
  const flags = parseFlags(args, { "--host": "one" });
  const [, word = ""] = flags.positionals;
  const name = HOOK_NAMES.find((known) => known === word);
  if (!name) throw new SoulError("usage", `unknown hook "${word}": ${suggest(word, HOOK_NAMES)}`);
  const host = typeof flags.values["--host"] === "string" ? findHost(flags.values["--host"]) : undefined;
  const [json, hook] = await Promise.all([host && readPayload(), HOOKS[name]()]);
  const from = host && { host, payload: parsePayload(json) };
  await hook({
    runtime: runtimeFor(flags, from?.payload.cwd ?? ""),
    from,
    reply: (text) =>
      print(1, `${flags.values["--json"] && !from ? JSON.stringify({ text }) : text}\n`).catch((error) => {
        onFault(error);
        return false;
      }),
    onFault,
  });
}

/** Never fails and never blocks a session: whatever goes wrong is one line on stderr, and the exit code is 0. */
export async function runHook(args: readonly string[]): Promise<0> {
  const faults = new Set<string>();
  const onFault = (error: unknown): void => void faults.add(describeError(error));
  await dispatch(args, onFault).catch(onFault);
  if (faults.size === 0) return 0;
  const { redactSecrets } = await import("../lib/sanitise/secrets/find.ts");
  await print(2, `soul: ${printable(redactSecrets([...faults].join("; ")))}\n`);
  return 0;
}
