// Reads from git without running anything that the repository names.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { hasCode, SoulError } from "./errors.ts";
import { MAX_YAML_BYTES } from "./limits.ts";
import { readBytes } from "./read.ts";
import { findWorkTree } from "./root.ts";
import type { Runtime } from "./runtime.ts";

export interface Repository {
  /** The top of the work tree. */
  readonly top: string;
  /** Holds this work tree's HEAD and reflog. */
  readonly gitFolder: string;
  /** Holds the objects, refs and config that all work trees share. */
  readonly commonFolder: string;
  /** Git's output, or undefined if git is not installed. Throws with git's own message if it fails. */
  run(args: readonly string[], input?: string): string | undefined;
}

const TIMEOUT_MS = 60_000;
const NO_PROGRAMS = { "core.fsmonitor": "false", "core.hooksPath": "/dev/null", "log.showSignature": "false" };

function readPointer(path: string): string | undefined {
  return readBytes(path, MAX_YAML_BYTES)?.toString().replace(/^gitdir: /, "").trim();
}

/** The folders of the repository around `root`, found without starting git. Undefined outside one. */
export function findGitFolders(root: string): Omit<Repository, "run"> | undefined {
  const top = findWorkTree(root);
  if (top === undefined) return undefined;
  const dotGit = join(top, ".git");
  const isFile = statSync(dotGit, { throwIfNoEntry: false })?.isFile();
  const gitFolder = isFile ? resolve(top, readPointer(dotGit)!) : dotGit;
  if (!statSync(join(gitFolder, "HEAD"), { throwIfNoEntry: false })) return undefined;
  return { top, gitFolder, commonFolder: resolve(gitFolder, readPointer(join(gitFolder, "commondir")) ?? "") };
}

export function openRepository(root: string, runtime: Runtime): Repository | undefined {
  const folders = findGitFolders(root);
  if (!folders) return undefined;
  const { top, gitFolder, commonFolder } = folders;
  const settings = Object.entries(NO_PROGRAMS);

  function run(args: readonly string[], input = ""): string | undefined {
    // A git hook's GIT_DIR or GIT_INDEX_FILE would point at some other state.
    const inherited = Object.entries(runtime.env).filter(([name]) =>
      !/^GIT_(?!CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)$)/.test(name)
    );
    const env = {
      ...Object.fromEntries(inherited),
      ...Object.fromEntries(settings.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ])),
      GIT_CONFIG_COUNT: String(settings.length),
      GIT_OPTIONAL_LOCKS: "0",
      GIT_LITERAL_PATHSPECS: "1",
      // A partial clone would fetch what it lacks.
      GIT_ALLOW_PROTOCOL: "none",
      GIT_WORK_TREE: top,
      LC_ALL: "C",
    };
    const { stdout, stderr, status, error } = spawnSync("git", ["-C", top, ...args], {
      // Windows looks for a program in the working folder first, where a clone could have put a git.exe.
      cwd: process.platform === "win32" ? process.env.SystemRoot : undefined,
      env,
      input,
      encoding: "utf8",
      maxBuffer: Infinity,
      timeout: TIMEOUT_MS,
    });
    if (hasCode(error, "ENOENT")) return undefined;
    if (status === 0) return stdout;
    throw new SoulError("input", `git ${args[0]} failed: ${stderr?.trim().split("\n")[0] || error?.message}`);
  }

  // `git status` runs the clean filter of a changed file. The user's own filters, such as LFS, stay on.
  const configs = [join(commonFolder, "config"), join(gitFolder, "config.worktree")];
  if (configs.some((path) => /filter|include/i.test(readBytes(path, Infinity)?.toString() ?? ""))) {
    const listed = run(["config", "--list", "--name-only", "--show-scope", "-z"]) ?? "";
    for (const [, name] of listed.matchAll(/(?<=^|\0)(?:local|worktree)\0(filter\.[^\0]+)\.\w+(?=\0)/g)) {
      settings.push([`${name}.clean`, ""], [`${name}.process`, ""], [`${name}.required`, "false"]);
    }
  }
  return { ...folders, run };
}
