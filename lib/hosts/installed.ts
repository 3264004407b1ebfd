// What is registered with a host right now.
import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { messageOf, unlessRefused } from "../base/errors.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { readVariable, type Runtime } from "../base/runtime.ts";
import { decodeText } from "../base/text.ts";
import { readLocation } from "../project/location.ts";
import type { Host, Scope } from "./host.ts";
import { findRegistered, locateHostFile } from "./shared/registration.ts";

export interface HooksFile {
  readonly path: string;
  readonly scope: Scope;
  readonly hooks: readonly { readonly hook: string; readonly event: string; readonly command: string }[];
  readonly hasLoaHook: boolean;
  /** Why it could not be read. */
  readonly fault?: string;
}

const LOA_HOOK = "loa-l7-surface-soul.sh";

/** The files from which the host takes hooks, where they exist. */
export function readHooksFiles(host: Host, root: string, runtime: Runtime): HooksFile[] {
  const places = [host.hooksFile, ...host.otherHooksFiles].map((name): [Scope, string] => ["project", name]);
  return [...places, ["user", host.hooksFile] as [Scope, string]].flatMap(([scope, name]): HooksFile[] => {
    let path = name;
    try {
      const location = locateHostFile(host, scope, name, root, runtime);
      path = location.shown;
      const text = decodeText(readLocation(location, MAX_DOCUMENT_BYTES) ?? new Uint8Array());
      if (text.trim() === "") return [];
      const entries = name.endsWith(".json") ? findRegistered(text, path) : [];
      const hooks = entries.map(({ hook, event, command }) => ({ hook, event, command }));
      return [{ path, scope, hooks, hasLoaHook: text.includes(LOA_HOOK) }];
    } catch (error) {
      return [{ path, scope, hooks: [], hasLoaHook: false, fault: messageOf(error) }];
    }
  });
}

export function isExecutable(path: string): boolean {
  const stats = unlessRefused(() => statSync(path, { throwIfNoEntry: false }));
  return Boolean(stats?.isFile() && (process.platform === "win32" || stats.mode & 0o111));
}

export function isOnPath(runtime: Runtime): boolean {
  const folders = (readVariable(runtime, "PATH") ?? "").split(delimiter);
  return folders.some((folder) => ["soul", "soul.exe"].some((name) => isExecutable(join(folder, name))));
}

/** What will keep registered hooks from working as meant. */
export function describeObstacles(files: readonly HooksFile[], runtime: Runtime): string[] {
  const isNeeded = files.some(({ hooks }) => hooks.some(({ command }) => /(?:^| )soul hook/.test(command)));
  return [
    ...isNeeded && !isOnPath(runtime) ? ["soul is not on PATH, so its hooks do nothing until it is."] : [],
    ...files.filter(({ hasLoaHook }) => hasLoaHook).map(({ path }) =>
      `Loa's own hook (${LOA_HOOK}) is still registered in ${path}. Remove it: the two would surface the profile ` +
      "twice, and they must not share a log, because their locks do not see each other."
    ),
  ];
}
