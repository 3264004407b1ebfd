import { openProject } from "../project/project.ts";
import type { Runtime } from "../project/runtime.ts";
import type { Computed } from "../state/cache.ts";
import { type SoulPaths, soulPathsOf } from "./soul_paths.ts";

/** The little that the hooks of every turn and every write need, so that it can be cached. */
export interface HookSettings extends SoulPaths {
  readonly nudge: boolean;
}

export function prepareHookSettings(runtime: Runtime): Computed<HookSettings> {
  const project = openProject(runtime);
  return { value: { ...soulPathsOf(project), nudge: project.store.nudge }, inputs: [] };
}
