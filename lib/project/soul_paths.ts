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

export function isInStore({ store, included }: SoulPaths, path: string): boolean {
  return path.startsWith(`${store}/`) ||
    (/\.(?:md|markdown)$/i.test(path) && included.some((place) => path === place || path.startsWith(`${place}/`)));
}

export function isSoulDocument(paths: SoulPaths, path: string): boolean {
  return isInStore(paths, path) || paths.documents.includes(path);
}
