import { dirname, join, resolve } from "node:path";
import { followLinks, isInside } from "../lib/project/location.ts";
import { entryExists, findRoot } from "../lib/project/root.ts";
import type { Runtime } from "../lib/project/runtime.ts";
import { DEFAULT_STORE, hasStore } from "../lib/project/store_folder.ts";
import type { HookSettings } from "../lib/session/hook_settings.ts";
import { cached } from "../lib/state/cache.ts";

/** The root, or undefined in a folder with no settings and no store, where hooks do nothing. */
export function findSoulRoot({ cwd }: Runtime): string | undefined {
  const { root, settingsFiles } = findRoot(cwd);
  return settingsFiles.length > 0 || hasStore({ path: join(root, DEFAULT_STORE) }) ? root : undefined;
}

export function readHookSettings(root: string, runtime: Runtime): Promise<HookSettings> {
  return cached(
    root,
    runtime,
    "settings",
    async () => (await import("../lib/session/hook_settings.ts")).prepareHookSettings(runtime),
  );
}

/** The root of the first project, seen from each of `folders`, in which `path` is a soul document. */
export async function findGuardingRoot(
  runtime: Runtime,
  folders: readonly string[],
  path: string,
): Promise<string | undefined> {
  const spellings = [path, followLinks(path)];
  const roots = folders.map((folder) => {
    let cwd = folder;
    while (!entryExists(cwd)) cwd = dirname(cwd);
    return findSoulRoot({ ...runtime, cwd });
  });
  for (const root of new Set(roots)) {
    if (root === undefined) continue;
    const { store, documents } = await readHookSettings(root, runtime);
    // On most disks but Linux's, soul.md is SOUL.md.
    const fold = (name: string): string => process.platform === "linux" ? name : name.toLowerCase();
    const places = [store, ...documents].map((name) => resolve(root, name)).flatMap((
      place,
    ) => [place, followLinks(place)]);
    if (spellings.some((spelling) => places.some((place) => isInside(fold(place), fold(spelling))))) return root;
  }
}
