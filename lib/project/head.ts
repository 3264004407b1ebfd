import { unlessRefused } from "./errors.ts";
import { openRepository } from "./git.ts";
import type { Runtime } from "./runtime.ts";

const COMMIT_CHARS = 12;

/** For a stamp. Either may be unknown. */
export function readHead(root: string, runtime: Runtime): { readonly branch?: string; readonly commit?: string } {
  const ask = (...args: string[]): string[] =>
    unlessRefused(() => openRepository(root, runtime)?.run(args))?.trim().split("\n") ?? [];
  const [commit, branch] = ask("rev-parse", "HEAD", "--abbrev-ref", "HEAD");
  // Before the first commit there is only a branch.
  if (commit === undefined) return { branch: ask("branch", "--show-current")[0] || undefined };
  return { branch: branch === "HEAD" ? undefined : branch, commit: commit.slice(0, COMMIT_CHARS) };
}
