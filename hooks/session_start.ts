import { appendEvent } from "../lib/audit/append.ts";
import { createEvent } from "../lib/audit/entry.ts";
import { targetLog } from "../lib/audit/target.ts";
import { readVariable } from "../lib/base/runtime.ts";
import type { StartContext } from "../lib/context/start.ts";
import { stateFolderOf } from "../lib/project/root.ts";
import { describeUnjournaled } from "../lib/state/writes.ts";
import { deliverContext } from "./deliver.ts";
import type { Hook, HookCall } from "./hook.ts";
import { findSoulRoot } from "./settings.ts";

const LOCK_WAIT_MS = 100;

async function logSurface(
  { runtime, onFault }: HookCall,
  stateFolder: string,
  { log, payload }: NonNullable<StartContext["event"]>,
): Promise<void> {
  const target = targetLog(log, stateFolder);
  const event = createEvent("soul.surface", payload, runtime.nowMs());
  const { notices } = await appendEvent(target, event, { runtime, waitMs: LOCK_WAIT_MS, keepOnFailure: true });
  notices.forEach(onFault);
}

export const sessionStart: Hook = async (call) => {
  const { runtime } = call;
  if (readVariable(runtime, "LOA_L7_SURFACED") === "1") return;
  const root = findSoulRoot(runtime);
  if (root === undefined) return;
  await deliverContext<StartContext>(call, root, {
    hook: "session-start",
    prepare: async (cap) => (await import("../lib/context/start.ts")).prepareStart(runtime, cap, call.onFault),
    postscript: () => describeUnjournaled(root, call.from?.payload.session_id),
    // After printing, so that the outcome is what really happened and a busy log delays nothing that matters.
    onFirstPart: async ({ event }) => event && await logSurface(call, stateFolderOf(root), event),
  });
};
