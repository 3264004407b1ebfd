import { describeExclusion, MARKDOWN } from "./include.ts";
import type { Project } from "./project.ts";

/** Where the soul documents are, relative to the root. */
export interface SoulPaths {
  readonly store: string;
  readonly included: readonly string[];
  readonly documents: readonly string[];
}

export function soulPathsOf({ store, profile, identity, guardrails }: Project): SoulPaths {
  const documents = [profile.file, identity, ...guardrails ? [guardrails] : []];
  return {
    store: store.folder.shown,
    included: store.include.map(({ shown }) => shown),
    documents: documents.map(({ shown }) => shown),
  };
}

export function isInStore({ store, included, documents }: SoulPaths, path: string): boolean {
  return path.startsWith(`${store}/`) ||
    (MARKDOWN.test(path) && included.some((place) => `${path}/`.startsWith(`${place}/`)) &&
      !describeExclusion(path, documents));
}

export function isSoulDocument(paths: SoulPaths, path: string): boolean {
  return isInStore(paths, path) || paths.documents.includes(path);
}
