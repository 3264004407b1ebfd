// A wiki link may lead to any file of its vault, which can be larger than the store and hold more than Markdown.
import { join } from "node:path";
import { wikiKeysOf } from "../store/links.ts";
import { isGenerated, readFolder } from "../store/listing.ts";

/** Every key by which a wiki link can name a file of the project. Like Obsidian, it skips hidden folders. */
export function readVaultKeys(root: string): ReadonlySet<string> {
  const keys = new Set<string>();
  const folders = [""];
  for (const folder of folders) {
    const entries = readFolder(join(root, folder));
    for (const entry of entries.filter(({ name }) => name[0] !== ".")) {
      if (!entry.isDirectory()) wikiKeysOf(folder + entry.name).forEach((key) => keys.add(key));
      else if (!isGenerated(entry.name, () => entries)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return keys;
}
