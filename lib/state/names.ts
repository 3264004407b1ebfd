// Every name that soul uses in the state folder.
import { join } from "node:path";
import { STATE_FOLDER, stateFolderOf } from "../project/root.ts";

/** A name that ends in a slash is a folder, and `*` stands for the part that varies. */
const NAMES = {
  approval: "soul-applying.json",
  auditLog: "soul-events.jsonl",
  cache: "soul-cache-*.json",
  drafts: "soul-drafts/",
  index: "soul-index-*.sqlite",
  marker: "soul-marker-*.tmp",
  promotions: "soul-promoted.json",
  proposals: "soul-proposals/",
  sessions: "soul-sessions/",
  storeLock: "soul-store.lock",
  unjournaled: "soul-unjournaled",
} as const;

export type StateName = keyof typeof NAMES;

/**
 * Each file's pattern also matches related files whose names start with its name, such as a lock or a temporary file.
 */
export const IGNORE_PATTERNS: readonly string[] = Object.values(NAMES).map((name) =>
  `/${name}${name.endsWith("/") ? "" : "*"}`
);

export function stateName(name: StateName, variant = ""): string {
  return NAMES[name].replace("*", variant).replace("/", "");
}

export function statePath(root: string, name: StateName, variant?: string): string {
  return join(stateFolderOf(root), stateName(name, variant));
}

/** Whether a file in the state folder is `name`, a variant of it, or a related file such as its lock. */
export function isStateFile(file: string, name: StateName): boolean {
  const [start, end = ""] = NAMES[name].replace("/", "").split("*");
  return file.startsWith(start) && file.includes(end);
}

/** Whether a path, relative to the root, is one of soul's state files. */
export function isStatePath(path: string): boolean {
  const [folder, file = ""] = path.split("/");
  return folder === STATE_FOLDER && (Object.keys(NAMES) as StateName[]).some((name) => isStateFile(file, name));
}
