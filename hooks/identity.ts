import { openDelivery } from "../lib/context/delivery.ts";
import type { StartEvent } from "../lib/hosts/host.ts";
import { findRoot, OWN_SETTINGS } from "../lib/project/root.ts";
import { cached } from "../lib/state/cache.ts";
import type { Hook } from "./hook.ts";

export const identity: Hook<StartEvent> = async ({ runtime: given, from, reply, onFault }) => {
  // Instructions come only from the folder that the user trusted, not from a clone that the agent has moved into.
  const runtime = { ...given, cwd: from?.event.projectFolder ?? given.cwd };
  const { root, settingsFiles } = findRoot(runtime.cwd);
  if (!settingsFiles.includes(OWN_SETTINGS)) return;
  const delivery = await openDelivery({ hook: "identity", root, from, nowMs: runtime.nowMs(), onFault });
  if (!delivery) return;

  const parts = await cached(
    root,
    runtime,
    delivery.cacheName,
    async () => (await import("../lib/context/identity.ts")).prepareIdentity(runtime, delivery.cap),
  );
  const [text] = delivery.claim(parts);
  if (text && !await reply({ kind: "context", text })) delivery.retract();
};
