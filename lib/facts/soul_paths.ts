import type { Project } from "../project/project.ts";
import { readWrites } from "../state/writes.ts";
import { type Timeline, whenOf } from "./timeline.ts";

/** Where the soul documents are, relative to the root. */
export interface SoulPaths {
  readonly store: string;
  readonly documents: readonly string[];
}

export function soulPathsOf({ store, profile, identity, guardrails }: Project): SoulPaths {
  const documents = [profile.file, identity, ...guardrails ? [guardrails] : []];
  return { store: store.folder.shown, documents: documents.map(({ shown }) => shown) };
}

export function isInStore({ store }: SoulPaths, path: string): boolean {
  return path.startsWith(`${store}/`);
}

export function isSoulDocument(paths: SoulPaths, path: string): boolean {
  return isInStore(paths, path) || paths.documents.includes(path);
}

/** The session's writes that can be known without git: by an edit tool, or through soul itself. */
export function knownSoulWrites(root: string, paths: SoulPaths, timeline: Timeline): { path: string; atMs: number }[] {
  const edited = [...timeline.edits.values()].filter(({ path }) => isSoulDocument(paths, path));
  const written = readWrites(root, timeline.startedMs).filter(({ atMs }) => whenOf(timeline, atMs) === "during");
  return [...edited.map(({ path, lastMs }) => ({ path, atMs: lastMs })), ...written];
}
