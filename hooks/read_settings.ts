import type { Runtime } from "../lib/base/runtime.ts";
import { defaultProject, salvageProject } from "../lib/project/project.ts";
import { OWN_SETTINGS } from "../lib/project/root.ts";
import { scanForPaths } from "../lib/project/settings_files.ts";
import { type SoulPaths, soulPathsOf } from "../lib/project/soul_paths.ts";
import type { Computed } from "../lib/state/cache.ts";

/** The little that the hooks of every turn and every write need, so that it can be cached. */
export interface HookSettings extends SoulPaths {
  readonly nudge: boolean;
  /** The folders and files whose writes pass the gate. While the settings are broken, the default ones do too. */
  readonly guarded: readonly string[];
  readonly isBroken: boolean;
}

export function prepareHookSettings(runtime: Runtime): Computed<HookSettings> {
  const { project, fault } = salvageProject(runtime);
  const guarded = [project, ...fault ? [defaultProject(runtime)] : []].map(soulPathsOf)
    .flatMap(({ store, included, documents }) => [store, ...included, ...documents]);
  if (fault && project.settingsFiles.includes(OWN_SETTINGS)) guarded.push(...scanForPaths(project.root, OWN_SETTINGS));
  return {
    value: { ...soulPathsOf(project), nudge: project.store.nudge, guarded, isBroken: fault !== undefined },
    inputs: fault ? undefined : [],
  };
}
