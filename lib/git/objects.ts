// Reads single commits and blobs.
import { showPath } from "../base/paths.ts";
import type { Runtime } from "../base/runtime.ts";
import { findWorkTree } from "../project/root.ts";
import { askGit, prefixOf, type Repository } from "./repository.ts";

export function hasCommit(root: string, runtime: Runtime, commit: string): boolean {
  return /^[\da-f]{7,64}$/.test(commit) &&
    askGit(root, runtime, ["cat-file", "-e", `${commit}^{commit}`]) !== undefined;
}

/** The text of a file at HEAD, or undefined if it is not there. `path` is absolute. */
export function readCommitted(root: string, runtime: Runtime, path: string, budgetMs: number): string | undefined {
  return askGit(root, runtime, ["cat-file", "blob", `HEAD:./${showPath(findWorkTree(root) ?? root, path)}`], budgetMs);
}

/** The id that each file would have as a blob. Paths are relative to the root. */
export function hashFiles(repository: Repository, root: string, paths: readonly string[]): string[] {
  const input = paths.map((path) => `${prefixOf(repository, root)}${path}\n`).join("");
  return repository.run(["hash-object", "--no-filters", "--stdin-paths"], input)!.split("\n");
}
