// The paths that git treats differently from the rest: ignored ones, and those outside a sparse checkout.
import { join, posix } from "node:path";
import { unlessRefused } from "../base/errors.ts";
import type { Runtime } from "../base/runtime.ts";
import { showPath } from "../project/location.ts";
import { entryExists } from "../project/root.ts";
import { openRepository } from "./repository.ts";

/** Those of `paths` that `git add` would pass over. They are relative to `root`, and need not exist. */
export function findIgnored(root: string, runtime: Runtime, paths: readonly string[]): ReadonlySet<string> {
  const repository = paths.length > 0 ? unlessRefused(() => openRepository(root, runtime)) : undefined;
  if (!repository) return new Set();
  const prefix = showPath(repository.top, root);
  const input = paths.map((path) => `./${posix.join(prefix, path)}\0`).join("");
  // This command takes no literal pathspecs, and fails when it finds no ignored path.
  const listed = unlessRefused(() =>
    repository.run(["--no-literal-pathspecs", "check-ignore", "--stdin", "-z"], input)
  );
  const ignored = new Set(listed?.split("\0"));
  return new Set(paths.filter((path) => ignored.has(`./${posix.join(prefix, path)}`)));
}

/** The tracked files in `folder` that a sparse checkout leaves out, relative to `root`. */
export function findLeftOut(root: string, runtime: Runtime, folder = root): string[] {
  const repository = unlessRefused(() => openRepository(root, runtime));
  if (!repository || !entryExists(join(repository.gitFolder, "info", "sparse-checkout"))) return [];
  const listed = unlessRefused(() => repository.run(["ls-files", "-t", "-z", "--", folder])) ?? "";
  return listed.split("\0").filter((line) => line.startsWith("S ")).map((line) => join(repository.top, line.slice(2)))
    .filter((path) => !entryExists(path)).map((path) => showPath(root, path));
}

export function isTracked(root: string, runtime: Runtime, path: string): boolean {
  return Boolean(unlessRefused(() => openRepository(root, runtime)?.run(["ls-files", "--", path])));
}
