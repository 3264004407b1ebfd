import { resolve } from "node:path";
import { readVariable } from "../lib/base/runtime.ts";
import { blockReply } from "../lib/hosts/shared/payload.ts";
import { stateFolderOf } from "../lib/project/root.ts";
import { hasStore } from "../lib/project/store_folder.ts";
import { type Hook, requireHost } from "./hook.ts";
import { findSoulRoot, readHookSettings } from "./settings.ts";

export const stop: Hook = async (call) => {
  const { runtime, reply } = call;
  const { host, payload } = requireHost(call, "stop");
  const root = findSoulRoot(runtime);
  const { event } = host.registrations.stop;
  if (root === undefined || !payload.transcript_path || (payload.hook_event_name ?? event) !== event) return;
  const settings = await readHookSettings(root, runtime);
  // Session start has said what is broken, and no entry can be written until it is mended.
  if (settings.isBroken || !hasStore({ path: resolve(root, settings.store) })) return;
  const isDone = !payload.stop_hook_active && !payload.background_tasks?.length;
  const reason = await (await import("../lib/facts/stop.ts")).decideStop({
    root,
    runtime,
    session: { stateFolder: stateFolderOf(root), host: host.name, sessionId: payload.session_id },
    transcript: payload.transcript_path,
    format: await host.loadTranscripts(),
    paths: settings,
    mayNudge: isDone && settings.nudge && !/^(?:0|false|off|no)$/i.test(readVariable(runtime, "SOUL_NUDGE") ?? ""),
    isHeadless: host.isHeadless?.(runtime),
  });
  if (reason !== undefined) await reply(blockReply(reason));
};
