import { findRoot, stateFolderOf } from "../lib/project/root.ts";
import { readVariable } from "../lib/project/runtime.ts";
import type { StartContext } from "../lib/session/start.ts";
import { appendEvent } from "../lib/state/audit/append.ts";
import { createEvent } from "../lib/state/audit/entry.ts";
import { targetLog } from "../lib/state/audit/target.ts";
import { deliverContext } from "./deliver.ts";
import type { Hook, HookCall } from "./hook.ts";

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
  const { root, settingsFiles } = findRoot(runtime.cwd);
  if (settingsFiles.length === 0) return;
  const delivered = await deliverContext(
    call,
    root,
    "session-start",
    async (cap) => (await import("../lib/session/start.ts")).prepareStart(runtime, cap),
  );
  // After printing, so that the outcome is what really happened and a busy log delays nothing that matters.
  if (delivered?.event) await logSurface(call, stateFolderOf(root), delivered.event);
};
