import { join } from "node:path";
import { ignoreInputErrors } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { MAX_YAML_BYTES } from "../base/limits.ts";
import type { Runtime } from "../base/runtime.ts";
import { askGit, findGitFolders } from "./repository.ts";

const COMMIT_CHARS = 12;

/** The branch and commit with which a new entry is stamped. Either may be unknown. */
export function readHead(root: string, runtime: Runtime): { readonly branch?: string; readonly commit?: string } {
  const ask = (...args: string[]): string[] => askGit(root, runtime, args)?.trim().split("\n") ?? [];
  // Ask for the full name, because the short name is "heads/v1" when a tag is also called v1.
  const [commit, ref] = ask("rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--");
  // Before the first commit there is only a branch.
  if (commit === undefined) return { branch: ask("branch", "--show-current")[0] || undefined };
  return { branch: /^refs\/heads\/(.+)/.exec(ref)?.[1], commit: commit.slice(0, COMMIT_CHARS) };
}

/** The address of `origin`, or else of the first remote. It may hold a credential. */
export function readRemoteAddress(root: string, runtime: Runtime): string | undefined {
  const args = ["config", "--local", "--includes", "--get-regexp", String.raw`^remote\..*\.url$`];
  const remotes = askGit(root, runtime, args)?.split("\n") ?? [];
  return (remotes.find((line) => line.startsWith("remote.origin.")) ?? remotes[0])?.replace(/^\S*\s?/, "") || undefined;
}

/** The branch, read from git's own file without starting git, and the path of that file. */
export function readBranchFile(root: string): { readonly branch?: string; readonly file?: string } {
  const folders = ignoreInputErrors(() => findGitFolders(root));
  if (!folders) return {};
  const file = join(folders.gitFolder, "HEAD");
  return {
    file,
    branch: /^ref: refs\/heads\/(.+)/.exec(String(ignoreInputErrors(() => readBytes(file, MAX_YAML_BYTES))))?.[1],
  };
}
