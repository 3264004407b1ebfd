import { defaultProject, salvageProject } from "../project/project.ts";
import type { Runtime } from "../project/runtime.ts";
import type { Computed } from "../state/cache.ts";
import { type SoulPaths, soulPathsOf } from "./soul_paths.ts";

/** The little that the hooks of every turn and every write need, so that it can be cached. */
export interface HookSettings extends SoulPaths {
  readonly nudge: boolean;
  /** The folders and files whose writes pass the gate. While the settings are broken, the default ones do too. */
  readonly guarded: readonly string[];
  /** What is wrong with the settings. */
  readonly fault?: string;
}

export function prepareHookSettings(runtime: Runtime): Computed<HookSettings> {
  const { project, fault } = salvageProject(runtime);
  const guarded = [project, ...fault ? [defaultProject(runtime)] : []].map(soulPathsOf)
    .flatMap(({ store, documents }) => [store, ...documents]);
  return {
    value: { ...soulPathsOf(project), nudge: project.store.nudge, guarded, fault: fault?.message },
    inputs: fault ? undefined : [],
  };
}
