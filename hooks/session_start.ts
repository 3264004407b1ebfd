import { surfaceProfile } from "../lib/context/profile.ts";
import { openProject, type Project } from "../lib/project/project.ts";
import { readVariable } from "../lib/project/runtime.ts";
import { appendEvent, deferEvent, loadSigner } from "../lib/state/audit/append.ts";
import { createEvent } from "../lib/state/audit/entry.ts";
import type { SurfacePayload } from "../lib/state/audit/payloads.ts";
import { locateLog } from "../lib/state/audit/target.ts";
import { deliverContext } from "./deliver.ts";
import type { Hook, HookCall } from "./hook.ts";

const LOCK_WAIT_MS = 100;

async function logSurface({ runtime, onFault }: HookCall, project: Project, payload: SurfacePayload): Promise<void> {
  const target = locateLog(project, runtime.cwd);
  const event = createEvent("soul.surface", payload, runtime.nowMs());
  const sign = await loadSigner(runtime).catch((error) => {
    // The event waits until the key is mended: it is neither lost nor chained unsigned.
    deferEvent(target, event);
    throw error;
  });
  (await appendEvent(target, event, { sign, waitMs: LOCK_WAIT_MS })).notices.forEach(onFault);
}

export const sessionStart: Hook = async (call) => {
  if (readVariable(call.runtime, "LOA_L7_SURFACED") === "1") return;
  const project = openProject(call.runtime);
  const delivered = await deliverContext(call, project, "session-start", async (cap) => {
    const profile = await surfaceProfile(project, cap);
    return profile.payload && profile;
  });
  // After printing, so that the outcome is what really happened and a busy log delays nothing that matters.
  if (delivered?.payload) await logSurface(call, project, delivered.payload);
};
