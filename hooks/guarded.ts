// Which files the pre-write hook guards.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { entryExists } from "../lib/base/files.ts";
import { followLinksIfAble, isInside } from "../lib/base/paths.ts";
import type { Runtime } from "../lib/base/runtime.ts";
import { findSoulRoot, readHookSettings } from "./settings.ts";

/** On most disks but Linux's, soul.md is SOUL.md. */
const foldCase = (name: string): string => process.platform === "linux" ? name : name.toLowerCase();

async function readGuardedPlaces(root: string, runtime: Runtime): Promise<string[]> {
  return (await readHookSettings(root, { ...runtime, cwd: root })).guarded.map((name) => resolve(root, name));
}

/** The root of the first project, seen from each of `folders`, in which `path` is a soul document. */
export async function findGuardingRoot(
  runtime: Runtime,
  folders: readonly string[],
  path: string,
): Promise<string | undefined> {
  const spellings = [path, followLinksIfAble(path)].map(foldCase);
  const roots = folders.map((folder) => {
    let cwd = folder;
    while (!existsSync(join(cwd, sep))) cwd = dirname(cwd);
    return findSoulRoot({ ...runtime, cwd });
  });
  for (const root of new Set(roots)) {
    if (root === undefined) continue;
    const places = (await readGuardedPlaces(root, runtime)).flatMap((place) => [place, followLinksIfAble(place)]);
    if (places.some((place) => spellings.some((spelling) => isInside(foldCase(place), spelling)))) return root;
  }
}

/** The soul documents that a host could find when it searches for a path that ends so. */
export async function findGuardedByEnding(runtime: Runtime, ending: string): Promise<string[]> {
  const root = findSoulRoot(runtime);
  if (root === undefined) return [];
  const { listNotes } = await import("../lib/store/listing.ts");
  const files = (await readGuardedPlaces(root, runtime))
    .flatMap((
      place,
    ) => [place, ...listNotes({ folder: place, shown: place, root }).names.map((name) => join(place, name))]);
  return files.filter((path) =>
    basename(path) === basename(ending) && path.replaceAll(sep, "/").endsWith(ending) && entryExists(path)
  );
}
