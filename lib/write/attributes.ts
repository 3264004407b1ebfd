import { lstatSync } from "node:fs";
import { join } from "node:path";
import { onDisk } from "../base/errors.ts";
import { readBytes } from "../base/files.ts";
import { MAX_DOCUMENT_BYTES } from "../base/limits.ts";
import { ATTRIBUTES, unionAttribute } from "../project/store_folder.ts";
import { pathFromRoot, type Store } from "../store/store.ts";
import { writeAtomically } from "./atomic.ts";

/**
 * Sets `merge=union` for the hub in the store's `.gitattributes`, so that two branches that each add a link do not
 * conflict. Does nothing if the file already sets a merge attribute for the hub.
 */
export function mergeHubByUnion(root: string, store: Store, hub: string): void {
  const [path, shown] = [join(store.folder, ATTRIBUTES), pathFromRoot(store, ATTRIBUTES)];
  // Git does not follow a link to this file, and neither do we.
  if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) return;
  const before = readBytes(path, MAX_DOCUMENT_BYTES, shown);
  const text = before?.toString() ?? "";
  if (text.split("\n").some((line) => line.includes(hub) && line.includes("merge"))) return;
  const content = Buffer.concat([
    before ?? Buffer.of(),
    Buffer.from(`${/[^\n]$/.test(text) ? "\n" : ""}${unionAttribute(hub)}`),
  ]);
  onDisk(shown, () => writeAtomically({ path, shown, before, content, root }));
}
