import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ignoreInputErrors } from "../base/errors.ts";

/** The folders in which GitHub and the hosts look for guides. */
const FOLDERS = ["", ".github/", ".claude/", "docs/"];
const GUIDE =
  /^(?:agents|claude|gemini|copilot-instructions|readme|contributing)(?:\.(?:md|markdown|mdx|rst|adoc|txt))?$/i;

/** The project's guides for people and agents, in any letter case, as paths from the root. */
export function findGuides(root: string): string[] {
  return FOLDERS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) => {
    const names = ignoreInputErrors(() => readdirSync(join(root, folder))) ?? [];
    return names.filter((name) => GUIDE.test(name)).sort().map((name) => folder + name);
  }).filter((path) => ignoreInputErrors(() => statSync(join(root, path), { throwIfNoEntry: false })?.isFile()));
}
