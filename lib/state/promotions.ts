// A record of the notes that this checkout has promoted. With it, doctor can tell that the team's copy is out of date
// without reading outside the root.
import { ignoreInputErrors } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { sha256 } from "../base/hash.ts";
import { parseObject } from "../base/json.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { stateFolderOf } from "../project/root.ts";
import { inspectFile, replaceStateFile } from "./files.ts";
import { prepareStateFolder } from "./folder.ts";
import { statePath } from "./names.ts";

/** Keyed by the name of the original in the project's store. */
export type Promotions = Record<string, { readonly copy: string; readonly hash: string }>;

/** Ignores the kind of line end, because git may convert line ends on checkout. */
export function hashText(text: string): string {
  return sha256(text.replaceAll("\r\n", "\n")).slice(0, 16);
}

export function readPromotions(root: string): Promotions {
  const path = statePath(root, "promotions");
  const bytes = ignoreInputErrors(() => inspectFile(path) && readBytes(path, MAX_DOCUMENT_BYTES));
  return parseObject(bytes?.toString() ?? "") as Promotions ?? {};
}

export function recordPromotion(root: string, name: string, source: string, copy: string): void {
  prepareStateFolder(stateFolderOf(root));
  const promotions = { ...readPromotions(root), [name]: { copy, hash: hashText(source) } };
  replaceStateFile(statePath(root, "promotions"), JSON.stringify(promotions));
}
