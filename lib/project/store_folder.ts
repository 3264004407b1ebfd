import { statSync } from "node:fs";
import type { Location } from "./location.ts";

export const DEFAULT_STORE = ".soul";
export const HUB = "index.md";
export const JOURNAL = "journal";

export const HUB_TEXT = `# Memory

What this project's agents and people chose to write down.

- [Journal](journal/)
`;

/** A project uses a store once its folder exists. */
export function hasStore({ path }: Pick<Location, "path">): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
