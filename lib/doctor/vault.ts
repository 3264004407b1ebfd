// A wiki link may lead to any file of its vault, which can be larger than the store and hold more than Markdown.
import { join } from "node:path";
import { wikiKeysOf } from "../store/links.ts";
import { isGenerated, readFolder } from "../store/listing.ts";

/** The wiki keys of the project's files and folders, less hidden and generated ones. A folder's keys end in a slash. */
export function readVaultKeys(root: string): ReadonlySet<string> {
  const keys = new Set<string>();
  const folders = [""];
  for (const folder of folders) {
    wikiKeysOf(folder).forEach((key) => keys.add(key));
    const entries = readFolder(join(root, folder));
    for (const entry of entries.filter(({ name }) => name[0] !== ".")) {
      if (!entry.isDirectory()) wikiKeysOf(folder + entry.name).forEach((key) => keys.add(key));
      else if (!isGenerated(entry.name, () => entries)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return keys;
}
