import { statSync } from "node:fs";
import type { Location } from "./location.ts";

export const DEFAULT_STORE = ".soul";
export const HUB = "index.md";
export const JOURNAL = "journal";

export const HUB_TEXT = `# Memory

What this project's agents and people chose to write down.

- [Journal](journal/)
- [Decisions](decisions/)
- [Notes](notes/)
`;
/** The folders that a new hub links before they exist. */
export const HUB_FOLDERS: readonly string[] = [JOURNAL, "decisions", "notes"];

export const ATTRIBUTES = ".gitattributes";

/** The line that has git keep both sides' lines when it merges the hub. */
export function unionAttribute(hub: string): string {
  return `/${hub} merge=union\n`;
}

/** A project uses a store once its folder exists. */
export function hasStore({ path }: Pick<Location, "path">): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
