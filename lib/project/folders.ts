import { readdirSync } from "node:fs";
import { join } from "node:path";
import { hasCode } from "./errors.ts";

/** The paths in a folder whose names pass `isWanted`, in order; none if there is no such folder. */
export function listPaths(folder: string, isWanted: (name: string) => boolean = () => true): string[] {
  try {
    return readdirSync(folder).filter(isWanted).sort().map((name) => join(folder, name));
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR", "EACCES")) return [];
    throw error;
  }
}
