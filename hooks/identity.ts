import { readVariable } from "../lib/base/runtime.ts";
import { findRoot, OWN_SETTINGS } from "../lib/project/root.ts";
import { deliverContext } from "./deliver.ts";
import type { Hook } from "./hook.ts";

export const identity: Hook = async (call) => {
  // Instructions come only from the folder that the user trusted, not from a clone that the agent has moved into.
  const variable = call.from?.host.projectVariable;
  const runtime = { ...call.runtime, cwd: (variable && readVariable(call.runtime, variable)) || call.runtime.cwd };
  const { root, settingsFiles } = findRoot(runtime.cwd);
  if (!settingsFiles.includes(OWN_SETTINGS)) return;
  await deliverContext({ ...call, runtime }, root, {
    hook: "identity",
    prepare: async (cap) => (await import("../lib/context/identity.ts")).prepareIdentity(runtime, cap),
  });
};
